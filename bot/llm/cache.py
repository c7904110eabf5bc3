"""Makes any run of model calls resumable: started again from the top, it pays for none twice."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

from bot.llm.models import Answer, Failure, Models, Question, Size, Usage

T = TypeVar("T")


@dataclass(frozen=True)
class CachedReply:
    reply: dict[str, Any]  # as the model gave it
    usage: Usage


class ReplyCache(Protocol):
    async def recall(self, key: str) -> CachedReply | None: ...

    async def remember(self, key: str, answer: CachedReply) -> None: ...


@dataclass(frozen=True)
class CachedModels:
    """A remembered answer comes with its usage, so a resumed run adds up to what was spent.

    Failures are not remembered: the next run asks again.
    """

    models: Models
    memory: ReplyCache
    scope: str = ""

    def within(self, scope: str) -> "CachedModels":
        """The same question in another scope is asked afresh."""
        return replace(self, scope=f"{self.scope}/{scope}")

    async def ask(self, model: str, question: Question[T]) -> Answer[T]:
        parts = [self.scope, model, question.name, question.instructions, question.data]
        key = hashlib.sha256(json.dumps(parts).encode()).hexdigest()
        if known := await self.memory.recall(key):
            return Answer(question.parse(known.reply), known.usage)

        def parse_and_keep(reply: Mapping[str, Any]) -> tuple[T, dict[str, Any]]:
            return question.parse(reply), dict(reply)

        keeping: Question[Any] = question
        answer = await self.models.ask(model, replace(keeping, parse=parse_and_keep))
        if isinstance(answer.result, Failure):
            return answer
        result, reply = answer.result
        await self.memory.remember(key, CachedReply(reply, answer.usage))
        return Answer(result, answer.usage)

    async def measure(self, model: str, question: Question[T]) -> Size:
        return await self.models.measure(model, question)


def within(models: Models, scope: str) -> Models:
    """For a question that is meant to be asked again, whether or not answers are remembered."""
    return models.within(scope) if isinstance(models, CachedModels) else models
