"""Queries for requests that are not cases yet."""

from datetime import UTC, datetime

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.dialects.sqlite import Insert, insert

from bot.office.offer import OFFER_LIFETIME, Offer
from storage.codec import dump, load
from storage.queries import Queries
from storage.tables import offers


class SqlOffers(Queries):
    async def save(self, offer: Offer) -> None:
        await self._write(_upsert(offer, accepted=False))

    async def find(self, offer_id: str) -> Offer | None:
        waiting = ~offers.c.accepted & ~expired_offers(datetime.now(UTC))
        return await self._first(
            Offer, select(offers.c.data).where(offers.c.id == offer_id, waiting)
        )

    async def accept(self, offer: Offer) -> bool:
        return await self._write(_upsert(offer, accepted=True)) == 1

    async def accepted(self, platform: str) -> list[Offer]:
        query = select(offers.c.data).where(offers.c.platform == platform, offers.c.accepted)
        return [load(Offer, data) for data in await self._column(query)]

    async def drop(self, offer_id: str) -> None:
        await self._write(delete(offers).where(offers.c.id == offer_id))


def expired_offers(now: datetime) -> ColumnElement[bool]:
    return offers.c.offered_at < now - OFFER_LIFETIME


def _upsert(offer: Offer, *, accepted: bool) -> Insert:
    request = offer.request
    values = {"accepted": accepted, "offered_at": request.asked_at, "data": dump(offer)}
    return (
        insert(offers)
        .values(id=request.id, platform=request.destination.platform, **values)
        .on_conflict_do_update(
            offers.primary_key, set_=values, where=~offers.c.accepted if accepted else None
        )
    )
