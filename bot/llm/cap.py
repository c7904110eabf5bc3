"""A spending cap that holds while many calls are under way."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.llm.estimate import counted_usd, estimate_call, tokens_in
from bot.llm.models import Answer, Models, Question, Size, Usage
from bot.llm.panel import Model

T = TypeVar("T")

_REASONING_TOKENS = 3000  # what a call may spend on thinking, beyond its reply
_MOST_AT_ONCE = 128


class CapReachedError(Exception):
    """The next call would pass the cap. No call is under way, so nothing paid for is lost."""


@dataclass(frozen=True)
class Spent:
    usage: Usage = field(default_factory=Usage)
    counted_usd: float = 0.0  # an unknown price counts as a middling one


class CappedModels:
    """Sets aside the most that a call should cost before sending it.

    A call that does not fit waits for the others, which usually cost less than was set aside.
    """

    def __init__(
        self,
        models: Models,
        known: Iterable[Model],
        max_usd: float,
        spent: Spent,
        on_spent: Callable[[Spent], None] = lambda spent: None,
    ) -> None:
        self.spent = spent
        self.reached = False
        self._models = models
        self._known = {model.name: model for model in known}
        self._max_usd = max_usd
        self._on_spent = on_spent
        self._set_aside: list[float] = []
        self._dearest: dict[str, float] = {}
        self._settled = asyncio.Event()

    async def ask(self, model: str, question: Question[T]) -> Answer[T]:
        usd = await self._make_room(model, question)
        try:
            answer = await self._models.ask(model, question)
            self._count(model, question, answer.usage)
            return answer
        finally:
            self._set_aside.remove(usd)
            self._settled.set()

    async def measure(self, model: str, question: Question[T]) -> Size:
        return await self._models.measure(model, question)

    async def _make_room(self, name: str, question: Question[Any]) -> float:
        model = self._known[name]
        most = estimate_call(
            model, tokens_in(question), question.reply_tokens + _REASONING_TOKENS
        ).usd
        while not self.reached:
            usd = max(most, self._dearest.get(name, 0))
            fits = self.spent.counted_usd + sum(self._set_aside) + usd <= self._max_usd
            if (fits or not usd) and len(self._set_aside) < _MOST_AT_ONCE:
                self._set_aside.append(usd)
                return usd
            if self._set_aside:
                self._settled.clear()
                await self._settled.wait()
            else:
                self.reached = True
        raise CapReachedError

    def _count(self, model: str, question: Question[Any], usage: Usage) -> None:
        usd = counted_usd(usage)
        if usage.cost_usd is None and not usd:  # abandoned, or a server that reports no tokens
            each = estimate_call(self._known[model], tokens_in(question), question.reply_tokens)
            usd = usage.calls * each.usd
        self._dearest[model] = max(usd, self._dearest.get(model, 0))
        self.spent = Spent(self.spent.usage + usage, self.spent.counted_usd + usd)
        self._on_spent(self.spent)
