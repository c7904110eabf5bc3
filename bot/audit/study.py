"""What an audit and an evaluation share: an estimate, then one debate after another."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from bot.audit.readings import SINGLE, Readings, Seat
from bot.llm.estimate import Estimate, estimate_call, tokens_in
from bot.llm.models import Models
from bot.llm.paced import takes_turns
from bot.llm.panel import TYPICAL_OUTPUT
from bot.transcript.transcript import Transcript

R_co = TypeVar("R_co", covariant=True)
Step = Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Planned:
    transcript: Transcript
    ballots: int  # from each juror
    single_prompts: int


class Study(Protocol[R_co]):
    def plan(self) -> list[Planned]:
        """The most that may be asked."""

    def steps(self) -> list[Step]:
        """One for each debate or question, in any order."""

    def result(self) -> R_co: ...


async def estimate(readings: Readings, models: Models, plan: Sequence[Planned]) -> Estimate:
    total = Estimate()
    seats: list[Seat] = [*readings.seats, SINGLE]
    for seat in seats:
        model = readings.model(seat)
        for planned in plan:
            question = readings.question(seat, planned.transcript)
            times = planned.single_prompts if seat == SINGLE else planned.ballots
            tokens = tokens_in(question)
            total += (
                estimate_call(model, tokens, min(question.reply_tokens, TYPICAL_OUTPUT)) * times
            )
            if takes_turns(model) and seat != SINGLE:
                size = await models.measure(model.name, question)
                total += Estimate(seconds=size.seconds or 0) * times
    return total


async def work_through(steps: Sequence[Step], at_once: int, go_on: Callable[[int], bool]) -> None:
    """After each step, `go_on` is told how many are done and says whether to start another."""
    waiting = iter(steps)
    done = 0

    async def work() -> None:
        nonlocal done
        for step in waiting:
            await step()
            done += 1
            if not go_on(done):
                return

    await asyncio.gather(*(work() for _ in range(at_once)))
