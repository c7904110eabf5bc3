"""Stands between a long run and the models: few calls at once, a spending cap, and a clock."""

import asyncio
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any, TypeVar

from bot.jury.models import Answer, Cause, Failure, Models, Question, Size, Usage
from bot.jury.panel import Model
from bot.jury.pricing import counted_usd, question_cost

T = TypeVar("T")

# Added to each reply, so that it is remembered with it and a resumed run keeps its timings.
SECONDS = "jurybox_seconds"

_PATIENCE = 12  # failures in a row
_ABOUT_ONE_DEBATE = (Cause.REFUSED, Cause.UNREADABLE, Cause.TOO_LONG, Cause.REJECTED)


def takes_turns(model: Model) -> bool:
    """An embedded model answers one question at a time."""
    return model.name.startswith("local/")


class Throttle:
    def __init__(
        self,
        models: Models,
        seated: Sequence[Model],
        parallel: int,
        max_usd: float | None = None,
        spent_usd: float = 0,
    ) -> None:
        self.spent_usd = spent_usd
        self.capped = False
        self.given_up: dict[tuple[str, str], Failure] = {}  # by model and kind of question
        self._models = models
        self._seated = {model.name: model for model in seated}
        self._turns = {model.name: asyncio.Lock() for model in seated if takes_turns(model)}
        self._slots = asyncio.Semaphore(parallel)
        self._max_usd = max_usd
        self._reserved_usd = 0.0
        self._settled = asyncio.Condition()
        self._in_flight = 0
        self._failures: Counter[tuple[str, str]] = Counter()

    async def ask(self, model: str, question: Question[T]) -> Answer[T]:
        async with self._turns.get(model) or nullcontext(), self._slots:
            if failure := self.given_up.get((model, question.name)):
                return Answer(failure, Usage())
            size = await self.measure(model, question)
            if size.tokens > size.limit:
                return Answer(Failure(Cause.TOO_LONG), Usage())
            usd = question_cost(self._seated[model], question)
            if not await self._reserve(usd):
                return Answer(Failure(Cause.INTERRUPTED), Usage())
            answer = await self._models.ask(model, _timed(question))
            await self._settle(usd, answer.usage)
            self._note((model, question.name), answer.result)
            return answer

    async def measure(self, model: str, question: Question[T]) -> Size:
        return await self._models.measure(model, question)

    async def _reserve(self, usd: float) -> bool:
        def fits() -> bool:
            needed = self.spent_usd + self._reserved_usd + usd
            return self._max_usd is None or needed <= self._max_usd

        async with self._settled:
            # Calls in flight usually cost less than was set aside for them.
            await self._settled.wait_for(lambda: fits() or not self._in_flight)
            self.capped = self.capped or not fits()
            if not self.capped:
                self._reserved_usd += usd
                self._in_flight += 1
            return not self.capped

    async def _settle(self, reserved: float, usage: Usage) -> None:
        async with self._settled:
            self._reserved_usd -= reserved
            self._in_flight -= 1
            self.spent_usd += counted_usd(usage)
            self._settled.notify_all()

    def _note(self, asked: tuple[str, str], result: object) -> None:
        if not isinstance(result, Failure):
            self._failures[asked] = 0
        elif result.cause not in _ABOUT_ONE_DEBATE:
            self._failures[asked] += 1
            if self._failures[asked] >= _PATIENCE:
                self.given_up[asked] = result


def _timed(question: Question[T]) -> Question[T]:
    started = time.monotonic()

    def parse(reply: Mapping[str, Any]) -> T:
        return question.parse({**reply, SECONDS: time.monotonic() - started})

    return replace(question, parse=parse)
