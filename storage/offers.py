"""Queries for exports that wait for their Judge button."""

from datetime import UTC, datetime

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.cases.offer import OFFER_LIFETIME, Offer
from storage.codec import dump, load
from storage.tables import offers


class SqlOffers:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    async def save(self, offer: Offer) -> None:
        request, data = offer.request, dump(offer)
        async with self._engine.begin() as connection:
            await connection.execute(delete(offers).where(_expired()))
            await connection.execute(
                insert(offers)
                .values(
                    id=request.id,
                    platform=request.destination.platform,
                    accepted=False,
                    offered_at=request.asked_at,
                    data=data,
                )
                .on_conflict_do_update(
                    offers.primary_key, set_={"data": data}, where=~offers.c.accepted
                )
            )

    async def find(self, offer_id: str) -> Offer | None:
        found = await self._select(offers.c.id == offer_id, ~offers.c.accepted, ~_expired())
        return found[0] if found else None

    async def accept(self, offer: Offer) -> bool:
        async with self._engine.begin() as connection:
            result = await connection.execute(
                update(offers)
                .where(offers.c.id == offer.request.id, ~offers.c.accepted)
                .values(accepted=True, data=dump(offer))
            )
        return result.rowcount == 1

    async def accepted(self, platform: str) -> list[Offer]:
        return await self._select(offers.c.platform == platform, offers.c.accepted)

    async def drop(self, offer_id: str) -> None:
        async with self._engine.begin() as connection:
            await connection.execute(delete(offers).where(offers.c.id == offer_id))

    async def _select(self, *conditions: ColumnElement[bool]) -> list[Offer]:
        async with self._engine.connect() as connection:
            rows = await connection.scalars(select(offers.c.data).where(*conditions))
            return [load(Offer, data) for data in rows]


def _expired() -> ColumnElement[bool]:
    return ~offers.c.accepted & (offers.c.offered_at < datetime.now(UTC) - OFFER_LIFETIME)
