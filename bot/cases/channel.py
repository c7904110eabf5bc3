"""What cases need from the place that they are shown in."""

from typing import Protocol

from bot.cases.case import Destination
from bot.views.view import View


class DeliveryError(Exception):
    """The message did not get through this time."""


class DestinationGoneError(DeliveryError):
    """It never will: the chat is deleted, or the bot is blocked or shut out."""


class Channel(Protocol):
    def pause(self, destination: Destination) -> float:
        """Seconds to leave between two updates, to stay within flood limits."""

    async def show(self, destination: Destination, view: View) -> Destination:
        """Make the message show `view`. Returns where it is, which differs if it was sent anew."""
