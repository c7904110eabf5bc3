"""Queries for how things stand, across all chats."""

from datetime import date

from sqlalchemy import func, select

from bot.cases.case import State
from storage.queries import Queries
from storage.tables import cases, charges


class SqlGauges(Queries):
    async def open_cases(self) -> dict[str, int]:
        """By platform."""
        query = select(cases.c.platform, func.count()).where(cases.c.state == State.OPEN)
        return {row[0]: row[1] for row in await self._rows(query.group_by(cases.c.platform))}

    async def spent_on(self, day: date) -> float:
        """As the cap counts it: with the likely cost of the verdicts under way."""
        (usd,) = await self._column(select(func.sum(charges.c.usd)).where(charges.c.day == day))
        return float(usd or 0)
