"""A spar in a chat, as it is stored, and the job behind each turn, hint and verdict."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum

from bot.arena import sparring
from bot.arena.bout import Speech
from bot.arena.lineup import Lineup
from bot.arena.sparring import Spar
from bot.chat.place import Request
from bot.commands.context import Office
from bot.contests.errands import paying_once
from bot.jury.tally import Outcome
from bot.llm.models import Failure, Usage
from bot.records.contest import Contest
from bot.records.job import Job
from bot.services import budget
from bot.views import spar_chat as words
from bot.views.spar import spar_card

KIND = "spar"


class SparStep(StrEnum):
    TURN = "turn"
    HINT = "hint"
    VERDICT = "verdict"


@dataclass(frozen=True, kw_only=True)
class ChatSpar(Contest):
    spar: Spar
    bench: Lineup  # the models whose providers were named at the start
    active_at: datetime
    heard: tuple[str, ...] = ()  # message ids, since a platform may deliver one twice
    steps: int = 0
    refusal: str = ""  # the last one, which a flood of messages must not make the bot repeat
    awaited: str | None = None  # the request that is being answered
    usage: Usage = field(default_factory=Usage)


_ESTIMATES = {
    SparStep.TURN: sparring.turn_estimate,
    SparStep.HINT: sparring.hint_estimate,
    SparStep.VERDICT: sparring.conclusion_estimate,
}


async def run(office: Office, job: Job) -> None:
    """Asked again after a restart, the models' answers come from memory."""
    request, step, contests = job.request, SparStep(job.details["step"]), office.shared.contests
    held = await contests.get(ChatSpar, job.details["spar"])
    if held is None:  # its verdict was delivered
        return
    spar = replace(held.spar, speeches=held.spar.speeches[: int(job.details["speeches"])])
    await budget.reserve(office, request, _ESTIMATES[step](held.bench, spar).usd, counted=False)
    models = paying_once(office, request)
    if step is SparStep.VERDICT:
        await _conclude(office, request, held, spar)
        return
    if step is SparStep.HINT:
        hint = await sparring.hint(models, held.bench, spar)
        await _settle(office, request, held, hint.usage)
        await office.desk.hand_over(request, words.hint_menu(held.id, spar, hint.result))
        return
    answer = await sparring.bot_turn(models, held.bench, spar)
    speech = None if isinstance(answer.result, Failure) else answer.result
    held = await _settle(office, request, held, answer.usage, speech, len(spar.speeches))
    later = len(held.spar.speeches) > len(spar.speeches) + 1
    await office.desk.hand_over(request, words.turn_menu(held.id, spar, answer.result, later=later))


async def _conclude(office: Office, request: Request, held: ChatSpar, spar: Spar) -> None:
    result = await sparring.conclude(paying_once(office, request), held.bench, spar)
    seconds = (datetime.now(UTC) - request.asked_at).total_seconds()
    card = spar_card(spar, held.bench, replace(result, usage=held.usage + result.usage), seconds)
    if result.ruling.tally.outcome is Outcome.MISTRIAL:
        await _settle(office, request, held, result.usage)
        await office.desk.hand_over(request, words.with_retry(held.id, card))
        return
    # It stays awaited to the end, so that a late message starts no further turn.
    await budget.charge(office, request.id, result.usage, counted=False)
    await office.desk.hand_over(request, words.off_the_record(card))
    await office.shared.contests.erase(held.id)


async def _settle(
    office: Office,
    request: Request,
    held: ChatSpar,
    usage: Usage,
    speech: Speech | None = None,
    position: int = 0,
) -> ChatSpar:
    """The bot's `speech` goes before whatever the person wrote while it was thinking."""

    def store(latest: ChatSpar) -> ChatSpar:
        if latest.awaited != request.id:  # stored before a restart
            return latest
        speeches = list(latest.spar.speeches)
        speeches[position:position] = filter(None, [speech])
        return replace(
            latest,
            spar=replace(latest.spar, speeches=tuple(speeches)),
            usage=latest.usage + usage,
            awaited=None,
            active_at=datetime.now(UTC),
        )

    await budget.charge(office, request.id, usage, counted=False)
    return await office.shared.contests.change(held, store)
