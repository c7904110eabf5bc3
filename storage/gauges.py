"""Queries for how things stand, across all chats."""

from collections import Counter
from datetime import date

from sqlalchemy import func, select

from bot.cases.case import State
from storage.queries import Queries
from storage.tables import cases, charges, jobs, workers


class SqlGauges(Queries):
    async def open_cases(self) -> Counter[str]:
        """By platform."""
        query = select(cases.c.platform).where(cases.c.state == State.OPEN)
        return Counter(await self._column(query))

    async def jobs(self) -> Counter[str]:
        """Waiting or running, by platform."""
        return Counter(await self._column(select(jobs.c.platform)))

    async def workers(self) -> int:
        return len(await self._column(select(workers.c.id)))

    async def spent_on(self, day: date) -> float:
        """As the cap counts it: with the likely cost of the verdicts under way."""
        (usd,) = await self._column(select(func.sum(charges.c.usd)).where(charges.c.day == day))
        return float(usd or 0)
