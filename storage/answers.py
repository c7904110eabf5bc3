"""Queries for models' saved answers."""

from datetime import UTC, datetime
from typing import TypeVar

from sqlalchemy import select

from storage.codec import dump
from storage.queries import Queries
from storage.tables import clerk_answers

T = TypeVar("T")


class SqlAnswers(Queries):
    async def get(self, key: str, kind: type[T]) -> T | None:
        query = select(clerk_answers.c.data).where(clerk_answers.c.fingerprint == key)
        return await self._first(kind, query)

    async def put(self, key: str, answer: object, request_id: str) -> None:
        await self._write(
            self._insert(clerk_answers)
            .values(
                fingerprint=key,
                case_id=request_id,
                answered_at=datetime.now(UTC),
                data=dump(answer),
            )
            .on_conflict_do_nothing()
        )
