"""What every group of queries does with its engine."""

from typing import Any, TypeVar

from sqlalchemy import Executable, Row
from sqlalchemy.ext.asyncio import AsyncEngine

from storage.codec import load

T = TypeVar("T")


class Queries:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    async def _write(self, *statements: Executable) -> int:
        """One transaction. Returns how many rows the last statement changed."""
        async with self._engine.begin() as connection:
            changed = [(await connection.execute(statement)).rowcount for statement in statements]
        return changed[-1]

    async def _rows(self, query: Executable) -> list[Row[Any]]:
        async with self._engine.connect() as connection:
            return list(await connection.execute(query))

    async def _column(self, query: Executable) -> list[Any]:
        return [row[0] for row in await self._rows(query)]

    async def _first(self, kind: type[T], query: Executable) -> T | None:
        rows = await self._column(query)
        return load(kind, rows[0]) if rows and rows[0] is not None else None

    async def _scrub(self) -> None:
        """After erasing: SQLite's write-ahead log holds old pages until it is emptied."""
        async with self._engine.connect() as connection:
            await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
