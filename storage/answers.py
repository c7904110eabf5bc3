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
        return await self._first(kind, select(clerk_answers.c.data).filter_by(fingerprint=key))

    async def put(self, key: str, answer: object, request_id: str) -> None:
        row = {"fingerprint": key, "case_id": request_id, "data": dump(answer)}
        await self._write(self._insert_new(clerk_answers, **row, answered_at=datetime.now(UTC)))
