"""The wording of `/settings`."""

from collections.abc import Collection

from bot.chat.buttons import ButtonKind
from bot.chat.place import Place
from bot.chat.view import Button, Menu
from bot.jury.jury import Jury
from bot.records.settings import Askers, ChatSettings
from bot.text import count
from bot.views.names import short_name

BAD_LANGUAGE = "Give the language's name, such as Spanish, or “auto” for the chat's own."

_ASKERS = {
    Askers.EVERYONE: "everyone",
    Askers.DEBATERS: "the debaters, and admins",
    Askers.ADMINS: "admins only",
}


def settings_menu(
    place: Place, settings: ChatSettings, jury: Jury, panels: Collection[str]
) -> Menu:
    panel = settings.panel if settings.panel in panels else "standard"
    lines = [
        f"Jury: {panel} ({', '.join(short_name(juror.name) for juror in jury.panel.jurors)})",
        f"Language of the reasons: {jury.language or 'the same as the argument'}. "
        "To change it, type /settings with a language, or with “auto”.",
    ]
    if jury.standard:
        lines.append(f"Standard of evidence: {jury.standard.title}. {jury.standard.summary}")
    lines += [f"Deep verdicts are also scored under: {s.title}" for s in jury.standards[1:] if s]
    rows: list[tuple[Button, ...]] = [
        (
            ButtonKind.SETTINGS.button("Next standard", "standard"),
            ButtonKind.SETTINGS.button("Compare with…", "compare"),
        )
    ]
    rows += [(ButtonKind.SETTINGS.button("Next jury", "panel"),)] if panels else []
    if place.direct:
        return Menu(tuple(lines), tuple(rows), title="Settings")
    lines += [
        f"Who may ask: {_ASKERS[settings.askers]}",
        f"Every debater must agree first: {'yes' if settings.consent else 'no'}",
        f"Where: {_where(settings, place)}",
    ]
    consent = "Stop requiring agreement" if settings.consent else "Require agreement"
    people = (
        ButtonKind.SETTINGS.button("Change who may ask", "askers"),
        ButtonKind.SETTINGS.button(consent, "consent", int(not settings.consent)),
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
        return (ButtonKind.SETTINGS.button("Allow only here", "here"),)
    everywhere = ButtonKind.SETTINGS.button("Allow everywhere", "everywhere")
    if settings.channels == (place.channel,):
        return (everywhere,)
    label = "Not here" if place.channel in settings.channels else "Allow here too"
    return (ButtonKind.SETTINGS.button(label, "here"), everywhere)
