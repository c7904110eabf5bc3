"""Queries for the operator, who may read the verdicts of every chat."""

from dataclasses import dataclass, replace

from sqlalchemy import select, union_all

from bot.jury.tally import Outcome
from bot.records.case import Case, Verdict
from bot.records.history import HistoryEntry, new_entry, result_of
from storage.history import entry_from
from storage.queries import Queries
from storage.tables import cases, docket, verdicts


@dataclass(frozen=True)
class ArchivedCase:
    platform: str
    chat: str
    entry: HistoryEntry
    standing: tuple[Case, Verdict] | None  # None before the verdict, and once the case has expired


class SqlArchive(Queries):
    async def latest(self, limit: int) -> list[ArchivedCase]:
        """An appeal counts as part of its case. Mistrials, which leave the docket, are included."""
        listed = select(docket.c.case_id, docket.c.asked_at).where(docket.c.result.is_not(None))
        unlisted = (
            select(cases.c.id, cases.c.asked_at)
            .join(verdicts)
            .where(cases.c.id.not_in(select(docket.c.case_id)), cases.c.appeal_of.is_(None))
        )
        both = union_all(listed, unlisted).subquery()
        query = select(both.c.case_id).order_by(both.c.asked_at.desc()).limit(limit)
        found = [await self.filed(case_id) for case_id in await self._column(query)]
        return [filed for filed in found if filed]

    async def ids(self) -> dict[str, str]:
        """From every known id to its case's, which differs for an appeal."""
        listed = await self._column(select(docket.c.case_id))
        stored = await self._rows(select(cases.c.id, cases.c.appeal_of.label("first")))
        return {id_: id_ for id_ in listed} | {row.id: row.first or row.id for row in stored}

    async def filed(self, case_id: str) -> ArchivedCase | None:
        if rows := await self._rows(select(docket).where(docket.c.case_id == case_id)):
            entry = entry_from(rows[0])
            appeal = await self._decided(entry.appeal_id) if entry.appeal_id else None
            heard = appeal and appeal[1].tally.outcome is not Outcome.MISTRIAL
            standing = appeal if heard else await self._decided(case_id)
            return ArchivedCase(rows[0].platform, rows[0].chat, entry, standing)
        standing = await self._decided(case_id)
        if standing is None:
            return None
        place = standing[0].request.place
        return ArchivedCase(place.platform, place.chat, _as_entry(*standing), standing)

    async def _decided(self, case_id: str) -> tuple[Case, Verdict] | None:
        case = await self._first(Case, select(cases.c.data).filter_by(id=case_id))
        verdict = await self._first(Verdict, select(verdicts.c.data).filter_by(case_id=case_id))
        return (case, verdict) if case and verdict and verdict.final else None


def _as_entry(case: Case, verdict: Verdict) -> HistoryEntry:
    return replace(new_entry(case, ()), result=result_of(case, verdict.tally))
