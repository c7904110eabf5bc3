"""`/spar`, `/hint` and `/verdict`, and the messages that are a sparring person's turns."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from bot.arena.lineup import Lineup, NoJuryLeftError, choose_debater, make_lineup
from bot.arena.ruling import read_motion
from bot.arena.sparring import PERSON, Spar, turn_estimate
from bot.chat.place import Request
from bot.chat.view import Notice, Progress
from bot.commands.context import Office
from bot.commands.debate.board import settings_here
from bot.commands.spar.job import KIND, ChatSpar, SparStep
from bot.contests.errands import call_off, send_on
from bot.errors import InputError, UserError
from bot.records.contest import EVERYONE, Scene
from bot.records.debate import Debate
from bot.records.settings import ChatSettings, RefusedError
from bot.services import budget
from bot.text import one_line
from bot.transcript.argument import MAX_NAME
from bot.transcript.chat import Person
from bot.views import spar_chat as words
from bot.views.debate import NOT_ANONYMOUSLY, YOU_OPTED_OUT
from bot.views.spar import judging_progress

# A spar counts as one verdict, so what it can spend has to be bounded.
MOST_STEPS = 30
MOST_MESSAGES_A_TURN = 5
_SPARE_VERDICTS = 3
_ATTENTION = timedelta(minutes=words.ATTENTION_MINUTES)


@dataclass(frozen=True)
class Said:
    """An ordinary message, which may be a turn."""

    id: str
    text: str
    people: Sequence[Person] = ()  # its author, and those whom it mentions
    to_bot: bool = False  # it replies to the bot
    to_another: bool = False


def arena_bench(office: Office, settings: ChatSettings) -> Lineup:
    court = office.court(settings)
    debater = choose_debater(court.panel, court.appeal_jurors)
    try:
        return make_lineup(court.panel, [debater], standard=court.standard, language=court.language)
    except NoJuryLeftError:
        raise RefusedError(words.ONE_MODEL) from None


async def open_spar(office: Office, scene: Scene, motion: str) -> None:
    caller, contests = scene.caller, office.shared.contests
    bench = arena_bench(office, await office.admit(caller))
    person = Person(caller.id, one_line(caller.name, MAX_NAME), account=caller.id)
    spar = Spar(read_motion(motion), person)
    await _check_person(office, scene)
    request = Request.by(caller, uuid.uuid4().hex, scene.destination)
    async with office.locks("spar", scene.room, caller.id):
        await budget.reserve(office, request, turn_estimate(bench, spar).usd)
        await office.shared.charges.settle(request.id, 0, counted=True)  # each step books its own
        if old := await contests.find(ChatSpar, scene.room, caller.id):
            await _end(office, old)
        held = ChatSpar(request=request, spar=spar, bench=bench, active_at=request.asked_at)
        await contests.add(held, caller.id)
    hidden = not caller.place.direct and await office.floor.obstacle(caller.place) is not None
    await scene.post(words.opening(held.id, spar, bench, replies_only=hidden))


async def hear(office: Office, scene: Scene, said: Said) -> bool:
    """False if the message is no part of a spar."""
    caller, contests = scene.caller, office.shared.contests
    if said.to_another or not said.text.strip():
        return False
    async with office.locks("spar", scene.room, caller.id):
        held = await contests.find(ChatSpar, scene.room, caller.id)
        if held is None:
            return False
        if said.id in held.heard:
            return True
        # Someone who has wandered off must not find their small talk sent to a model.
        idle = datetime.now(UTC) - held.active_at > _ATTENTION
        if not said.to_bot and (idle or held.spar.is_over):
            return False
        try:
            await _check(office, scene)
        except RefusedError as error:
            await _end(office, held)
            await scene.post(words.cut_short(str(error)))
            return True
        try:
            held = await contests.change(held, lambda latest: _hearing(latest, said))
            if not await _is_busy(office, held):
                await _take_step(office, scene, held, SparStep.TURN)
        except UserError as error:
            if (refusal := str(error)) != held.refusal:
                await contests.change(held, lambda latest: replace(latest, refusal=refusal))
                await scene.post(Notice(refusal))
    return True


def _hearing(held: ChatSpar, said: Said) -> ChatSpar:
    spar = held.spar
    if spar.is_over:
        raise InputError(words.ROUNDS_USED)
    latest = spar.speeches[-MOST_MESSAGES_A_TURN:]
    if sum(speech.side == PERSON for speech in latest) == MOST_MESSAGES_A_TURN:
        raise InputError(words.TURN_FULL)
    own = [(p.name, *p.aliases) for p in said.people if p.id == spar.person.id]
    aliases = {*spar.person.aliases, *(name for names in own for name in names)}
    others = {p.id: p for p in (*spar.bystanders, *said.people) if p.id != spar.person.id}
    spar = replace(
        spar.hearing(said.text),
        person=replace(spar.person, aliases=tuple(sorted(aliases - {spar.person.name}))),
        bystanders=tuple(others.values()),
    )
    return replace(held, spar=spar, heard=(*held.heard, said.id), active_at=datetime.now(UTC))


async def ask_for(office: Office, scene: Scene, step: SparStep, spar_id: str | None = None) -> None:
    async with office.locks("spar", scene.room, scene.caller.id):
        held = await _own(office, scene, spar_id)
        await _check(office, scene)
        if await _is_busy(office, held):
            raise RefusedError(words.BUSY)
        speeches = held.spar.speeches
        if step is SparStep.VERDICT and not held.spar.rounds:
            raise InputError(words.TOO_SOON)
        if step is SparStep.TURN and not (speeches and speeches[-1].side == PERSON):
            raise InputError(words.YOUR_TURN)
        await _take_step(office, scene, held, step)


async def stop(office: Office, scene: Scene, spar_id: str) -> None:
    async with office.locks("spar", scene.room, scene.caller.id):
        await _end(office, await _own(office, scene, spar_id))
    await scene.post(words.STOPPED)


async def _own(office: Office, scene: Scene, spar_id: str | None) -> ChatSpar:
    held = await office.shared.contests.find(ChatSpar, scene.room, scene.caller.id)
    if held is None or spar_id not in (None, held.id):
        raise RefusedError(words.NOT_YOURS if spar_id else words.NO_SPAR)
    return held


async def _end(office: Office, held: ChatSpar) -> None:
    await call_off(office, held, Notice("Stopped."))
    await office.shared.contests.erase(held.id)


async def _check(office: Office, scene: Scene) -> None:
    office.shared.rules.admit(scene.caller)
    await settings_here(office, scene)
    await _check_person(office, scene)


async def _check_person(office: Office, scene: Scene) -> None:
    caller = scene.caller
    if caller.payer:
        raise RefusedError(NOT_ANONYMOUSLY)
    if await office.shared.communities.opted_out(office.platform, {caller.id}):
        raise RefusedError(YOU_OPTED_OUT)
    debate = await office.shared.contests.find(Debate, scene.room, EVERYONE)
    if debate and not debate.archived and debate.member(caller.id):
        raise RefusedError(words.IN_A_DEBATE)


async def _is_busy(office: Office, held: ChatSpar) -> bool:
    return bool(held.awaited and await office.desk.jobs.of_requests([held.awaited]))


async def _take_step(office: Office, scene: Scene, held: ChatSpar, step: SparStep) -> None:
    if held.steps >= MOST_STEPS + _SPARE_VERDICTS * (step is SparStep.VERDICT):
        raise RefusedError(words.STEPS_USED)
    request_id = held.errand_id()
    held = await office.shared.contests.change(
        held, lambda latest: replace(latest, awaited=request_id, refusal="", steps=latest.steps + 1)
    )
    progress = {
        SparStep.TURN: Progress("Thinking of an answer"),
        SparStep.HINT: Progress("Asking the coach"),
        SparStep.VERDICT: judging_progress(held.bench),
    }
    details = {"spar": held.id, "step": step.value, "speeches": str(len(held.spar.speeches))}
    await send_on(office, scene, KIND, request_id, details, progress[step])
