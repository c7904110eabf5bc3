"""Queries for requests that are not cases yet."""

from datetime import UTC, datetime

from sqlalchemy import ColumnElement, delete, select

from bot.records.offer import OFFER_LIFETIME, Offer
from storage.codec import dump, load
from storage.queries import Queries
from storage.tables import jobs, offers


class SqlOffers(Queries):
    async def save(self, offer: Offer) -> None:
        await self._put(offer, accepted=False)

    async def find(self, offer_id: str) -> Offer | None:
        waiting = ~offers.c.accepted & ~expired_offers(datetime.now(UTC))
        return await self._first(
            Offer, select(offers.c.data).where(offers.c.id == offer_id, waiting)
        )

    async def accept(self, offer: Offer) -> None:
        await self._put(offer, accepted=True)

    async def find_accepted(self, offer_id: str) -> Offer | None:
        query = select(offers.c.data).where(offers.c.id == offer_id, offers.c.accepted)
        return await self._first(Offer, query)

    async def accepted(self, platform: str) -> list[Offer]:
        query = select(offers.c.data).where(offers.c.platform == platform, offers.c.accepted)
        return [load(Offer, data) for data in await self._column(query)]

    async def drop(self, offer_id: str) -> None:
        await self._write(delete(offers).where(offers.c.id == offer_id))

    async def answered(self, offer_id: str) -> None:
        await self._write(
            delete(offers).filter_by(id=offer_id), delete(jobs).filter_by(request_id=offer_id)
        )

    async def _put(self, offer: Offer, *, accepted: bool) -> None:
        request = offer.request
        values = {"accepted": accepted, "offered_at": request.asked_at, "data": dump(offer)}
        await self._write(
            self._insert(offers)
            .values(id=request.id, platform=request.destination.platform, **values)
            .on_conflict_do_update(offers.primary_key, set_=values)
        )


def expired_offers(now: datetime) -> ColumnElement[bool]:
    return offers.c.offered_at < now - OFFER_LIFETIME
