"""What the bots need from a database, beside cases and the docket."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Protocol

from bot.chat.place import Caller, Place, Request
from bot.records.settings import ChatSettings, Rules
from bot.transcript.chat import Message, Person


class Cap(StrEnum):
    USER = "user"
    CHAT = "chat"
    SPEND = "spend"


class ChargeStore(Protocol):
    async def reserve(
        self, request: Request, day: date, usd: float, rules: Rules, *, counted: bool = True
    ) -> Cap | None:
        """Book a verdict and its likely cost in one step, or name the cap that is in the way.

        Booking a request again changes nothing.
        """

    async def settle(self, request_id: str, usd: float, *, counted: bool) -> None: ...


class SettingsStore(Protocol):
    async def settings(self, place: Place) -> ChatSettings: ...

    async def save_settings(self, place: Place, settings: ChatSettings) -> None: ...

    async def opted_out(self, platform: str, accounts: Collection[str]) -> set[str]: ...

    async def set_opted_out(self, caller: Caller, *, out: bool) -> None: ...

    async def migrate(self, platform: str, old: str, new: str) -> None:
        """A chat has a new id: its settings, record, caps and kept messages follow."""


@dataclass(frozen=True)
class KeptMessage:
    """A message held for a short time, because the platform will not show it again."""

    number: int  # orders the messages of a room; an edit has the same number
    author: Person
    message: Message
    mentioned: tuple[Person, ...] = ()


class MessageStore(Protocol):
    async def keep(self, place: Place, sender: str, kept: KeptMessage, until: datetime) -> None:
        """Add a message to the place's channel, or replace an earlier version of it."""

    async def messages(self, place: Place) -> list[KeptMessage]:
        """The channel's, oldest first."""

    async def discard(self, place: Place, up_to: int | None = None) -> None:
        """The channel's up to a number; without one, the whole community's."""


class Erasure(Protocol):
    async def note_parties(self, request: Request, accounts: Collection[str]) -> None:
        """Remember whose words or name a request stores, so that they can be erased."""

    async def requests_of(self, caller: Caller) -> list[str]: ...

    async def forget(self, caller: Caller) -> None:
        """Erase the person's messages and names from the whole platform, but not their charges."""

    async def expire(self, now: datetime, keep_days: float, platform: str | None = None) -> None:
        """`platform` spares the cases of the others, which may be run with other settings."""
