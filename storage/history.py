"""Queries for each chat's list of cases."""

from typing import Any

from sqlalchemy import ColumnElement, Row, delete, func, select, update

from bot.chat.place import Place
from bot.records.history import HistoryEntry, RecordedResult
from storage.codec import dump, load
from storage.queries import Queries
from storage.tables import history


class SqlHistory(Queries):
    async def add(self, place: Place, entry: HistoryEntry) -> None:
        last = select(func.coalesce(func.max(history.c.number), 0)).where(_of_chat(place))
        data = dump(entry)
        await self._write(
            self._insert(history)
            .values(
                case_id=entry.case_id,
                platform=place.platform,
                chat=place.chat,
                number=last.scalar_subquery() + 1,
                asked_at=entry.asked_at,
                parties=data["parties"],
                marks=data["marks"],
                voided=False,
            )
            .on_conflict_do_nothing(),
            alone=f"docket {place.chat}",
        )

    async def entry(self, case_id: str, place: Place | None = None) -> HistoryEntry | None:
        query = select(history).where(_is(case_id))
        rows = await self._rows(query.where(_of_chat(place)) if place else query)
        return entry_from(rows[0]) if rows else None

    async def entries(self, place: Place) -> list[HistoryEntry]:
        query = select(history).where(_of_chat(place)).order_by(history.c.number.desc())
        return [entry_from(row) for row in await self._rows(query)]

    async def set_result(self, case_id: str, result: RecordedResult) -> None:
        await self._write(update(history).where(_is(case_id)).values(result=dump(result)))

    async def remove(self, case_id: str) -> None:
        await self._write(delete(history).where(_is(case_id)))

    async def void(self, case_id: str) -> None:
        await self._write(update(history).where(_is(case_id)).values(voided=True))

    async def set_appeal(self, case_id: str, appeal_id: str) -> None:
        await self._write(update(history).where(_is(case_id)).values(appeal_id=appeal_id))


def entry_from(row: Row[Any]) -> HistoryEntry:
    return load(HistoryEntry, row._asdict())


def _is(case_id: str) -> ColumnElement[bool]:
    return history.c.case_id == case_id


def _of_chat(place: Place) -> ColumnElement[bool]:
    return (history.c.platform == place.platform) & (history.c.chat == place.chat)
