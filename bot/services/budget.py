"""The daily caps. Only jobs and their runner use this."""

from dataclasses import dataclass
from datetime import UTC, datetime

from bot.chat.place import Request
from bot.errors import RefusedError
from bot.llm.estimate import Estimate, counted_usd
from bot.llm.models import Usage
from bot.records.charges import ChargeStore
from bot.records.settings import Rules
from bot.views.refusals import cap_reached


@dataclass(frozen=True)
class Budget:
    """What is not `counted` as a verdict is still held to the spending limit."""

    charges: ChargeStore
    rules: Rules

    async def book(self, request: Request, estimate: Estimate, *, counted: bool = True) -> None:
        """Book a request's likely cost, or raise RefusedError. It can be booked again."""
        now, usd = datetime.now(UTC), estimate.usd
        if cap := await self.charges.reserve(request, now.date(), usd, self.rules, counted=counted):
            raise RefusedError(cap_reached(cap, self.rules, usd, now))

    async def is_booked(self, request_id: str) -> bool:
        return await self.charges.is_booked(request_id)

    async def settle(self, request_id: str, usage: Usage, *, counted: bool = True) -> None:
        """Replace the booking with what was spent. A request that no model read is not counted."""
        usd = counted_usd(usage)
        if usage.cost_usd is not None or usd:  # with neither prices nor tokens, the booking stands
            was_read = bool(usd or usage.input_tokens)
            await self.charges.settle(request_id, usd, counted=counted and was_read)

    async def count_verdict(self, request: Request, estimate: Estimate) -> None:
        """Use up one daily verdict for something whose later jobs each book their own cost."""
        await self.book(request, estimate)
        await self.charges.settle(request.id, 0, counted=True)
