"""What the operator and a chat's admins have decided, and whom that lets in."""

from dataclasses import dataclass
from enum import StrEnum

from bot.chat.place import Caller, Place
from bot.errors import UserError

LISTEN_HOURS = 24


class RefusedError(UserError):
    """The request is fine, but not from this person, here or now."""


@dataclass(frozen=True)
class Rules:
    daily_verdicts: int = 10
    daily_chat_verdicts: int = 50
    daily_usd: float = 5.0
    keep_days: float = 30
    queue_size: int = 1000
    jobs_at_once: int = 40  # for each platform, in each process
    allowed_servers: tuple[str, ...] = ()
    allowed_chats: tuple[str, ...] = ()
    allowed_roles: tuple[str, ...] = ()
    allowed_users: tuple[str, ...] = ()

    def serves(self, place: Place) -> bool:
        places = {*self.allowed_servers, *self.allowed_chats}
        return not places or not places.isdisjoint({place.community, place.chat, place.channel})

    def admit(self, caller: Caller) -> None:
        """The place must be on a list of places, and the person on a list of people, if any."""
        place = caller.place
        if not self.serves(place):
            raise RefusedError(
                "This bot is private, and this chat is not on its list. "
                f"Whoever runs it can add the id {place.community}."
            )
        listed = caller.id in self.allowed_users or set(caller.roles) & set(self.allowed_roles)
        if (self.allowed_users or self.allowed_roles) and not listed:
            raise RefusedError(
                "This bot is private, and you are not on its list. "
                f"Whoever runs it can add your id, {caller.id}."
            )


class Askers(StrEnum):
    EVERYONE = "everyone"
    DEBATERS = "debaters"  # and admins
    ADMINS = "admins"


@dataclass(frozen=True)
class ChatSettings:
    panel: str | None = None
    language: str | None = None
    askers: Askers = Askers.EVERYONE
    channels: tuple[str, ...] = ()  # none: all of them
    consent: bool = False
    listening: bool = False
    standard: str | None = None
    second_standard: str | None = None  # for deep verdicts to compare with

    def allows(self, place: Place) -> bool:
        return not self.channels or place.channel in self.channels

    def admit(self, caller: Caller) -> None:
        if not self.allows(caller.place):
            raise RefusedError(
                "Judging is switched off in this channel. An admin can allow it with /settings."
            )
        if self.askers is Askers.ADMINS and not caller.admin:
            raise RefusedError("Only admins can ask for a verdict here.")


def require_admin(caller: Caller) -> None:
    if not (caller.admin or caller.place.direct):
        raise RefusedError("Only an admin can do that.")
