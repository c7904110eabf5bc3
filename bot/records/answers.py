"""Models' answers, saved so that asking again is free and cannot change them."""

from dataclasses import dataclass
from typing import Protocol, TypeVar

from bot.llm.cache import CachedReply

T = TypeVar("T")


@dataclass(frozen=True)
class PaidReply:
    answer: CachedReply
    by: str  # a request's id


class AnswerStore(Protocol):
    async def get(self, key: str, kind: type[T]) -> T | None: ...

    async def put(self, key: str, answer: object, request_id: str) -> None:
        """Save an answer, unless the key has one. It is erased with the request."""
