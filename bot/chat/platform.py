"""What cases need from the place that they are shown in."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from bot.chat.place import Destination
from bot.chat.view import View

T = TypeVar("T")

_WAITS = (1, 2, 5, 10, *[20] * 180, *[300] * 276)  # a day in all


class DeliveryError(Exception):
    """The message did not get through this time."""


class DestinationGoneError(DeliveryError):
    """It never will: the chat is deleted, or the bot is blocked or shut out."""


class Channel(Protocol):
    def pause(self, destination: Destination) -> float:
        """Seconds to leave between two updates, to stay within flood limits."""

    async def show(self, destination: Destination, view: View) -> Destination:
        """Make the message show `view`. Returns where it is, which differs if it was sent anew."""


async def deliver(show: Callable[[], Awaitable[T]]) -> T:
    """Outlast an outage of the platform: people are waiting for this message."""
    for wait in _WAITS:
        try:
            return await show()
        except DestinationGoneError:
            raise
        except DeliveryError:
            await asyncio.sleep(wait)
    return await show()
