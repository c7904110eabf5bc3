"""Stands between a long run and the models: a journal, a spending cap and, if wanted, a pace."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from bot.llm.cache import CachedModels, ReplyCache
from bot.llm.cap import CappedModels, CapReachedError, Spent
from bot.llm.models import Answer, Cause, Failure, Models, Question, Size, Usage
from bot.llm.panel import Model

T = TypeVar("T")

# Added to each reply, so that it is remembered with it and a resumed run keeps its timings.
SECONDS = "jurybox_seconds"

_PATIENCE = 12  # failures in a row
_ABOUT_ONE_DEBATE = (Cause.REFUSED, Cause.UNREADABLE, Cause.TOO_LONG, Cause.REJECTED)


def takes_turns(model: Model) -> bool:
    """Tell whether the model answers one question at a time, as an embedded one does."""
    return model.name.startswith("local/")


class LongRun:
    """Offers `models` that answer from the journal where they can, and otherwise within the cap.

    With `parallel`, calls are also timed and limited in number, a model that keeps failing is given
    up on, and a call past the cap fails where it would have raised CapReachedError.
    """

    def __init__(
        self,
        models: Models,
        known: Collection[Model],
        journal: ReplyCache,
        max_usd: float,
        spent: Spent,
        *,
        on_spent: Callable[[Spent], None] = lambda spent: None,
        parallel: int = 0,
    ) -> None:
        timed = _Timed(models) if parallel else models
        self.cap = CappedModels(timed, known, max_usd, spent, on_spent)
        self.parallel = parallel
        paced = _Paced(self.cap, known, parallel)
        self.given_up = paced.given_up
        self.models = CachedModels(paced if parallel else self.cap, journal)


class _Paced:
    def __init__(self, cap: CappedModels, known: Collection[Model], parallel: int) -> None:
        self.cap = cap
        self.given_up: dict[tuple[str, str], Failure] = {}  # by model and kind of question
        self._turns = {model.name: asyncio.Lock() for model in known if takes_turns(model)}
        self._slots = asyncio.Semaphore(parallel)
        self._failures: Counter[tuple[str, str]] = Counter()

    async def ask(self, model: str, question: Question[T]) -> Answer[T]:
        async with self._turns.get(model) or nullcontext(), self._slots:
            if failure := self.given_up.get((model, question.name)):
                return Answer(failure, Usage())
            if not (await self.measure(model, question)).fits:
                return Answer(Failure(Cause.TOO_LONG), Usage())
            try:
                answer = await self.cap.ask(model, question)
            except CapReachedError:
                return Answer(Failure(Cause.INTERRUPTED), Usage())
            self._note((model, question.name), answer.result)
            return answer

    async def measure(self, model: str, question: Question[T]) -> Size:
        return await self.cap.measure(model, question)

    def _note(self, asked: tuple[str, str], result: object) -> None:
        if not isinstance(result, Failure):
            self._failures[asked] = 0
        elif result.cause not in _ABOUT_ONE_DEBATE:
            self._failures[asked] += 1
            if self._failures[asked] >= _PATIENCE:
                self.given_up[asked] = result


@dataclass(frozen=True)
class _Timed:
    models: Models

    async def ask(self, model: str, question: Question[T]) -> Answer[T]:
        started = time.monotonic()

        def parse(reply: Mapping[str, Any]) -> T:
            return question.parse({**reply, SECONDS: time.monotonic() - started})

        return await self.models.ask(model, replace(question, parse=parse))

    async def measure(self, model: str, question: Question[T]) -> Size:
        return await self.models.measure(model, question)
