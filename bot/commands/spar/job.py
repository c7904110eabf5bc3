"""The job behind each of a spar's turns, hints and verdicts."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from bot.arena import sparring
from bot.arena.bout import Speech
from bot.arena.sparring import Spar
from bot.commands.context import Context
from bot.jury.tally import Outcome
from bot.llm.models import Failure, Usage
from bot.records.contest import ContestStore
from bot.records.spar import ChatSpar, SparStep
from bot.services.jobs import JobKind, RunningJob
from bot.views import spar as words


@dataclass(frozen=True)
class SparDetails:
    spar: str
    step: SparStep
    speeches: int  # how many there were when it was asked for, so that a restart asks the same


async def _run(context: Context, job: RunningJob, details: SparDetails) -> None:
    held = await context.stores.contests.get(ChatSpar, details.spar)
    if held is None:  # its verdict was delivered
        return
    spar = replace(held.spar, speeches=held.spar.speeches[: details.speeches])
    estimate, take = {
        SparStep.TURN: (sparring.turn_estimate, _answer),
        SparStep.HINT: (sparring.hint_estimate, _hint),
        SparStep.VERDICT: (sparring.conclusion_estimate, _conclude),
    }[details.step]
    await job.book(estimate(held.bench, spar))
    await take(context.stores.contests, job, held, spar)


async def _answer(contests: ContestStore, job: RunningJob, held: ChatSpar, spar: Spar) -> None:
    answer = await sparring.bot_turn(job.models.cached(), held.bench, spar)
    speech = None if isinstance(answer.result, Failure) else answer.result
    step = partial(_after_step, job.request.id, answer.usage, speech, len(spar.speeches))
    held = await contests.change(held, step)
    later = len(held.spar.speeches) > len(spar.speeches) + 1
    await job.finish(words.turn_menu(held.id, spar, answer.result, later=later), answer.usage)


async def _hint(contests: ContestStore, job: RunningJob, held: ChatSpar, spar: Spar) -> None:
    hint = await sparring.hint(job.models.cached(), held.bench, spar)
    await contests.change(held, partial(_after_step, job.request.id, hint.usage, None, 0))
    await job.finish(words.hint_menu(held.id, spar, hint.result), hint.usage)


async def _conclude(contests: ContestStore, job: RunningJob, held: ChatSpar, spar: Spar) -> None:
    result = await sparring.conclude(job.models.cached(), held.bench, spar)
    whole = replace(result, usage=held.usage + result.usage)
    card = words.spar_card(spar, held.bench, whole, job.request.seconds_waited)
    if result.verdict.tally.outcome is Outcome.MISTRIAL:
        await contests.change(held, partial(_after_step, job.request.id, result.usage, None, 0))
        await job.finish(words.with_retry(held.id, card), result.usage)
        return
    # It stays awaited to the end, so that a late message starts no further turn.
    await job.finish(words.off_the_record(card), result.usage)
    await contests.erase(held.id)


def _after_step(
    request_id: str, usage: Usage, speech: Speech | None, position: int, latest: ChatSpar
) -> ChatSpar:
    """Note a finished step. The bot's `speech` goes before what was written while it thought."""
    if latest.awaited != request_id:  # noted before a restart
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


JOB = JobKind("spar", SparDetails, _run, counted=False)  # opening the spar counted for them all
