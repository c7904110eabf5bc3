"""`/debate`, choosing its standard, and `/archive`. None of it calls a model."""

import re
import uuid
from dataclasses import replace
from datetime import timedelta

from bot.arena.ruling import read_motion
from bot.chat.place import Request
from bot.chat.view import Menu, Notice, Reply, Showing
from bot.commands.context import Office
from bot.contests.errands import call_off
from bot.errors import InputError
from bot.ledger.points import SIDES, Side
from bot.llm.panel import Panel
from bot.office.registry import KeptMessage
from bot.records.contest import EVERYONE, Scene
from bot.records.debate import Debate
from bot.records.settings import ChatSettings, RefusedError
from bot.views import debate as words


async def open_debate(office: Office, scene: Scene, motion: str, length: str | None = None) -> None:
    """Without a motion, it shows how the room's debate stands."""
    caller, contests = scene.caller, office.shared.contests
    office.shared.rules.admit(caller)
    if caller.place.direct:
        raise RefusedError(words.GROUPS_ONLY)
    async with office.locks("debate", scene.room):
        debate = await contests.find(Debate, scene.room, EVERYONE)
        if not motion.strip():
            if debate is None:
                raise InputError(words.NO_DEBATE)
        elif debate and debate.members and not debate.archived:
            raise RefusedError(words.ONE_AT_A_TIME)
        else:
            old, debate = debate, await _new_debate(office, scene, motion, length)
            if old:
                await contests.erase(old.id)
            await contests.add(debate, EVERYONE)
    await scene.post(await board(office, debate))


async def _new_debate(office: Office, scene: Scene, motion: str, length: str | None) -> Debate:
    return Debate(
        standards=office.court(await office.admit(scene.caller)).standards,
        request=Request.by(scene.caller, uuid.uuid4().hex, scene.destination),
        motion=read_motion(motion),
        round_length=read_length(length) if length else None,
    )


async def current(office: Office, scene: Scene, debate_id: str | None = None) -> Debate:
    """The room's own open debate, and no other, whatever id a button holds."""
    office.shared.rules.admit(scene.caller)
    debate = await office.shared.contests.find(Debate, scene.room, EVERYONE)
    if debate is None or debate_id not in (None, debate.id):
        raise RefusedError(words.OVER if debate_id else words.NO_DEBATE)
    return still_open(debate)


def still_open(debate: Debate) -> Debate:
    if debate.archived:
        raise RefusedError(words.ARCHIVED)
    return debate


def readers(panel: Panel) -> tuple[str, ...]:
    """The providers of the judges, and of whoever may be the clerk."""
    return tuple(sorted({model.provider for model in panel.cheapest_first}))


async def choose_standard(office: Office, scene: Scene, debate: Debate, picked: str) -> Reply:
    """With nothing `picked`, it shows the choices."""
    caller, standards = scene.caller, list(office.shared.standards.values())
    standard = next((each for each in standards if words.token(each.name) == picked), None)
    if not (caller.admin or debate.member(caller.id)):
        raise RefusedError(words.STANDARD_NOT_YOURS)
    if standard is None:
        return Reply(words.standards_menu(debate, standards))

    def choose(debate: Debate) -> Debate:
        chosen = replace(still_open(debate), standards=(standard,), wanted_standards={})
        account = caller.payer or caller.id  # a debater cannot pass for an anonymous admin
        if caller.admin and not debate.member(account):
            return replace(chosen, standard_by=account)
        if not debate.has_begun:
            raise RefusedError(words.NOT_BEGUN)
        wanted = debate.wanted_standards | {side_led_by(debate, caller.id): standard.name}
        if all(wanted.get(side) == standard.name for side in SIDES):
            return replace(chosen, standard_by=None)
        return replace(debate, wanted_standards=wanted)

    debate = await office.shared.contests.change(debate, choose)
    return Reply(words.standards_menu(debate, standards), Showing.INSTEAD)


async def archive(office: Office, scene: Scene, debate: Debate) -> None:
    caller, contests = scene.caller, office.shared.contests

    def vote(debate: Debate) -> Debate:
        is_theirs = caller.id == debate.request.asker_id or debate.member(caller.id)
        if not (caller.admin or (is_theirs and not debate.has_begun)):
            agreed = {*debate.archiving, side_led_by(debate, caller.id)}
            debate = replace(debate, archiving=tuple(side for side in SIDES if side in agreed))
            if debate.archiving != SIDES:
                return still_open(debate)
        return replace(still_open(debate), archived=True, deadline=None)

    debate = await contests.change(debate, vote)
    if not debate.archived:
        await scene.post(words.archive_request(debate))
        return
    await call_off(office, debate, Notice(words.STOPPED))
    await contests.release(debate.id)
    await scene.post(words.archived_menu(debate, caller.name))


def side_led_by(debate: Debate, account: str) -> Side:
    """A side's first member speaks for it."""
    member = debate.member(account)
    if member is None:
        raise RefusedError(words.NOT_YOURS)
    if (leader := debate.team(member.side)[0]) != member:
        raise RefusedError(words.leader_decides(leader))
    return member.side


async def overhear(
    office: Office, scene: Scene, kept: KeptMessage, *, edited: bool = False
) -> None:
    """Keeps a debater's message, on a platform that will not show it again."""
    shared, caller = office.shared, scene.caller
    debate = await shared.contests.find(Debate, scene.room, EVERYONE)
    if debate is None or debate.archived or not debate.member(caller.id):
        return
    allowed = (await shared.communities.settings(caller.place)).allows(caller.place)
    out = await shared.communities.opted_out(office.platform, {caller.id})
    if allowed and shared.rules.serves(caller.place) and not out:
        await shared.contests.keep(debate.id, kept, edited=edited)


async def settings_here(office: Office, scene: Scene) -> ChatSettings:
    """For taking part, which needs less than asking for a verdict does."""
    settings = await office.shared.communities.settings(scene.caller.place)
    settings.admit(replace(scene.caller, admin=True))
    return settings


async def board(office: Office, debate: Debate, *notes: str) -> Menu:
    if debate.archived:
        return words.archived_menu(debate)
    place = debate.request.place
    panel = office.court(await office.shared.communities.settings(place)).panel
    obstacle = await office.floor.obstacle(place)
    return words.board(debate, readers(panel), [*notes, *filter(None, [obstacle])])


_SHORTEST, _LONGEST = timedelta(minutes=1), timedelta(days=7)
_LENGTH = re.compile(
    r"(\d{1,6}(?:\.\d{1,2})?) *(m|mins?|minutes?|h|hrs?|hours?|d|days?|)\.?", re.IGNORECASE
)
_UNITS = {"": "minutes", "m": "minutes", "h": "hours", "d": "days"}
_AFTER_MOTION = re.compile(r"(?:^|\s)rounds?: *(\d[^\n]{0,20})\Z", re.IGNORECASE)


def read_length(typed: str) -> timedelta:
    found = _LENGTH.fullmatch(typed.strip())
    length = found and timedelta(**{_UNITS[found[2][:1].lower()]: float(found[1])})
    if not length or not _SHORTEST <= length <= _LONGEST:
        raise InputError(
            "A round can last from 1 minute to 7 days. Write, say, “30 min” or “1 day”."
        )
    return length


def split_length(typed: str) -> tuple[str, str | None]:
    """A motion and its length, from words like “Buses should be free round: 30 min”."""
    found = _AFTER_MOTION.search(typed)
    return (typed[: found.start()].rstrip(" ,;\n"), found[1]) if found else (typed, None)
