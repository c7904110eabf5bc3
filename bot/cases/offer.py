"""An export that was summarised and now waits for its sender to press Judge."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Protocol

from bot.cases.case import Request
from bot.transcript.wishes import Wishes

OFFER_LIFETIME = timedelta(days=7)


@dataclass(frozen=True)
class Offer:
    """Holds no message text: the file stays with the platform until it is needed again."""

    request: Request
    file: str
    wishes: Wishes
    motion: str | None = None
    providers: tuple[str, ...] = ()  # those that the summary named, and the sender agrees to


class Offers(Protocol):
    async def save(self, offer: Offer) -> None:
        """Add or update an offer, and drop those that nobody took up in time."""

    async def find(self, offer_id: str) -> Offer | None:
        """An offer that has been neither accepted nor dropped."""

    async def accept(self, offer: Offer) -> bool:
        """True for exactly one of any number of calls."""

    async def accepted(self, platform: str) -> list[Offer]:
        """Accepted offers that have not become cases yet."""

    async def drop(self, offer_id: str) -> None: ...
