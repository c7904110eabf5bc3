"""What each request has cost today, or is booked to cost."""

from datetime import date
from enum import StrEnum
from typing import Protocol

from bot.chat.place import Request
from bot.records.settings import Rules


class Cap(StrEnum):
    USER = "user"
    CHAT = "chat"
    SPEND = "spend"


class ChargeStore(Protocol):
    async def reserve(
        self, request: Request, day: date, usd: float, rules: Rules, *, counted: bool = True
    ) -> Cap | None:
        """Book a verdict and its likely cost in one step, or name the cap that is in the way.

        Booking a request again can only raise its cost, and counts no second verdict.
        """

    async def is_booked(self, request_id: str) -> bool: ...

    async def settle(self, request_id: str, usd: float, *, counted: bool) -> None:
        """Replace the request's booking, if it has one."""
