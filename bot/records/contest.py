"""What debates and spars have in common, and what they need from a database."""

import uuid
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol, TypeVar

from bot.chat.place import Caller, Destination, Place, Request
from bot.chat.view import View
from bot.errors import UserError
from bot.office.registry import KeptMessage

ID_LENGTH = 32  # a job's request id starts with its contest's, so that they are erased together
EVERYONE = ""  # the holder of a room's debate


class ContestGoneError(UserError):
    def __init__(self) -> None:
        super().__init__("That debate is no longer kept. /debate or /spar starts a new one.")


@dataclass(frozen=True)
class Room:
    """Where people write to each other: a channel, a thread, a group or a topic."""

    platform: str
    community: str
    id: str

    @classmethod
    def of(cls, place: Place, destination: Destination) -> "Room":
        # A Telegram group's own id stays out of `id`, since it changes when the group migrates.
        inner = destination.topic if str(destination.chat) == place.community else destination.chat
        return cls(place.platform, place.community, str(inner or ""))


@dataclass(frozen=True)
class Scene:
    """A command, a press or a message that is to be answered."""

    caller: Caller
    destination: Destination  # for a new message in its room
    post: Callable[[View], Awaitable[Destination]]  # answers it for all to see

    @property
    def room(self) -> Room:
        return Room.of(self.caller.place, self.destination)


@dataclass(frozen=True, kw_only=True)
class Contest:
    request: Request  # that opened it
    deadline: datetime | None = None

    @property
    def id(self) -> str:
        return self.request.id

    def errand_id(self, name: str = "") -> str:
        return f"{self.id}-{name or uuid.uuid4().hex}"


C = TypeVar("C", bound=Contest)


class ContestStore(Protocol):
    async def add(self, contest: Contest, holder: str) -> None:
        """A room has one contest for each holder: EVERYONE's debate, and an account's spar."""

    async def find(self, kind: type[C], room: Room, holder: str) -> C | None: ...

    async def get(self, kind: type[C], contest_id: str) -> C | None: ...

    async def change(self, contest: C, change: Callable[[C], C]) -> C:
        """Apply `change` to the latest version, in one step. Raises ContestGoneError."""

    async def due(self, platform: str, now: datetime) -> list[str]: ...

    async def errands(self, contest_id: str) -> list[str]:
        """The requests of its jobs that wait or run."""

    async def erase(self, contest_id: str) -> None: ...

    async def keep(self, contest_id: str, kept: KeptMessage, *, edited: bool) -> None:
        """An edit changes only a message that is still kept."""

    async def kept(self, contest_id: str) -> list[KeptMessage]:
        """Oldest first."""

    async def release(self, contest_id: str, up_to: int | None = None) -> None:
        """Drop the kept messages up to a number, or all of them."""
