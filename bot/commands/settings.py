"""`/settings`, for a chat's admins."""

import re
from dataclasses import replace
from typing import TypeVar

from bot.chat.place import Caller, Place
from bot.chat.view import Button, Menu, Reply, Showing
from bot.commands.context import Office
from bot.errors import InputError
from bot.records.settings import Askers, ChatSettings, require_admin
from bot.text import count
from bot.views.names import short_name

T = TypeVar("T")

_LANGUAGE = re.compile(r"[^\W\d_]{2,20}(?:[ -]\(?[^\W\d_]{2,20}\)?)?")  # a name, not a sentence
_ASKERS = {
    Askers.EVERYONE: "everyone",
    Askers.DEBATERS: "the debaters, and admins",
    Askers.ADMINS: "admins only",
}


async def show(office: Office, caller: Caller, language: str | None = None) -> Reply:
    """`language` sets the language first; "auto" goes back to each chat's own."""
    return await _change(office, caller, "language" if language else "", language or "")


async def press(office: Office, caller: Caller, name: str, value: str) -> Reply:
    return replace(await _change(office, caller, name, value), showing=Showing.INSTEAD)


async def _change(office: Office, caller: Caller, name: str, value: str) -> Reply:
    office.shared.rules.admit(caller)
    require_admin(caller)
    communities, place = office.shared.communities, caller.place
    async with office.locks("settings", place.community):
        settings = _changed(await communities.settings(place), name, value, office, place)
        await communities.save_settings(place, settings)
    return Reply(_menu(office, place, settings), Showing.PRIVATELY)


def _changed(
    settings: ChatSettings, name: str, value: str, office: Office, place: Place
) -> ChatSettings:
    match name:
        case "language":
            return replace(settings, language=_language(value.strip()))
        case "panel":
            return replace(settings, panel=_next([None, *office.shared.panels], settings.panel))
        case "standard" | "compare":
            return _with_next_standard(office, settings, second=name == "compare")
        case "askers":
            return replace(settings, askers=_next(list(Askers), settings.askers))
        case "consent":
            return replace(settings, consent=value == "1")
        case "here":
            return replace(settings, channels=tuple(sorted({*settings.channels} ^ {place.channel})))
        case "everywhere":
            return replace(settings, channels=())
    return settings


def _next(choices: list[T], current: T) -> T:
    return choices[((choices.index(current) if current in choices else 0) + 1) % len(choices)]


def _with_next_standard(office: Office, settings: ChatSettings, *, second: bool) -> ChatSettings:
    names, standard = list(office.shared.standards), office.court(settings).standard
    first = standard.name if standard else names[0]
    if not second:
        return replace(settings, standard=_next(names, first))
    others = [None, *(name for name in names if name != first)]
    return replace(settings, second_standard=_next(others, settings.second_standard))


def _language(typed: str) -> str | None:
    if typed.lower() == "auto":
        return None
    if not _LANGUAGE.fullmatch(typed):
        raise InputError("Give the language's name, such as Spanish, or “auto” for the chat's own.")
    return typed


def _menu(office: Office, place: Place, settings: ChatSettings) -> Menu:
    court = office.court(settings)
    panel = settings.panel if settings.panel in office.shared.panels else "standard"
    lines = [
        f"Jury: {panel} ({', '.join(short_name(juror.name) for juror in court.panel.jurors)})",
        f"Language of the reasons: {court.language or 'the same as the argument'}. "
        "To change it, type /settings with a language, or with “auto”.",
    ]
    if court.standard:
        lines.append(f"Standard of evidence: {court.standard.title}. {court.standard.summary}")
    if court.second_standard:
        lines.append(f"Deep verdicts are also scored under: {court.second_standard.title}")
    rows: list[tuple[Button, ...]] = [
        (Button("Next standard", "settings:standard"), Button("Compare with…", "settings:compare"))
    ]
    rows += [(Button("Next jury", "settings:panel"),)] if office.shared.panels else []
    if place.direct:
        return Menu(tuple(lines), tuple(rows), title="Settings")
    lines += [
        f"Who may ask: {_ASKERS[settings.askers]}",
        f"Every debater must agree first: {'yes' if settings.consent else 'no'}",
        f"Where: {_where(settings, place)}",
    ]
    consent = "Stop requiring agreement" if settings.consent else "Require agreement"
    people = (
        Button("Change who may ask", "settings:askers"),
        Button(consent, f"settings:consent:{int(not settings.consent)}"),
    )
    return Menu(tuple(lines), (*rows, people, _channel_buttons(settings, place)), title="Settings")


def _where(settings: ChatSettings, place: Place) -> str:
    if not settings.channels:
        return "everywhere"
    if settings.channels == (place.channel,):
        return "only here"
    here = "including" if place.channel in settings.channels else "but not"
    return f"{count(len(settings.channels), 'chosen channel')}, {here} this one"


def _channel_buttons(settings: ChatSettings, place: Place) -> tuple[Button, ...]:
    if not settings.channels:
        return (Button("Allow only here", "settings:here"),)
    everywhere = Button("Allow everywhere", "settings:everywhere")
    if settings.channels == (place.channel,):
        return (everywhere,)
    label = "Not here" if place.channel in settings.channels else "Allow here too"
    return (Button(label, "settings:here"), everywhere)
