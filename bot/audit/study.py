"""What an audit and an evaluation share: an estimate, then one debate after another."""

import asyncio
import itertools
import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from bot.audit.readings import SINGLE, Readings, Seat
from bot.llm.cache import ReplyCache
from bot.llm.cap import CapReachedError, Spent
from bot.llm.estimate import Estimate, counted_usd, estimate_call, tokens_in
from bot.llm.long_run import LongRun, takes_turns
from bot.llm.models import Models, Usage
from bot.llm.panel import TYPICAL_OUTPUT
from bot.transcript.transcript import Transcript

R_co = TypeVar("R_co", covariant=True)
StudyStep = Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Planned:
    transcript: Transcript
    ballots: int  # from each juror
    single_prompts: int


class Study(Protocol[R_co]):
    def plan(self) -> list[Planned]:
        """List the most that may be asked."""

    def steps(self) -> list[StudyStep]:
        """Return a step for each debate or question, in any order."""

    def result(self) -> R_co: ...


async def estimate(readings: Readings, models: Models, plan: Sequence[Planned]) -> Estimate:
    total = Estimate()
    seats: list[Seat] = [*readings.seats, SINGLE]
    for seat in seats:
        model = readings.model(seat)
        for planned in plan:
            question = readings.question(seat, planned.transcript)
            times = planned.single_prompts if seat == SINGLE else planned.ballots
            reply_tokens = min(question.reply_tokens, TYPICAL_OUTPUT)
            total += estimate_call(model, tokens_in(question), reply_tokens) * times
            if takes_turns(model) and seat != SINGLE:
                size = await models.measure(model.name, question)
                total += Estimate(seconds=size.seconds or 0) * times
    return total


def long_run(
    models: Models,
    readings: Readings,
    journal: ReplyCache,
    journalled: Usage,
    max_usd: float | None,
    parallel: int,
) -> LongRun:
    """Set up a study's calls. What the journal's answers cost counts against the cap."""
    known, spent = [*readings.jurors, readings.single], Spent(journalled, counted_usd(journalled))
    cap = math.inf if max_usd is None else max_usd
    return LongRun(models, known, journal, cap, spent, parallel=parallel)


async def carry_out(
    study: Study[R_co], readings: Readings, run: LongRun, on_progress: Callable[[int, int], None]
) -> R_co:
    """Do every step, telling how many of how many are done. Raises CapReachedError."""
    steps = study.steps()
    waiting, done = iter(steps), itertools.count(1)

    async def work() -> None:
        for step in waiting:
            await step()
            if run.cap.reached:
                return
            on_progress(next(done), len(steps))

    on_progress(0, len(steps))
    at_once = 1 if any(map(takes_turns, readings.jurors)) else math.ceil(run.parallel / 2)
    await asyncio.gather(*(work() for _ in range(at_once)))
    if run.cap.reached:
        raise CapReachedError
    return study.result()


def is_complete(readings: Readings, run: LongRun) -> bool:
    """Tell whether most jurors kept answering. If not, the study's figures mean little."""
    down = sum(
        (juror.name, "ballot") in run.given_up or readings.failure_rate(seat) == 1
        for seat, juror in enumerate(readings.jurors)
    )
    return down * 2 < len(readings.jurors)
