"""What a chat platform's folder provides, so that `adapters.platforms` can list it."""

import re
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from adapters.settings import Settings
from bot.errors import InputError

if TYPE_CHECKING:
    from bot.services.resources import Resources

# Leaves out whatever `.env`, Docker or systemd would read as a quote, a comment or a variable.
_PLAIN = re.compile(r"[A-Za-z0-9_.:+/=~-]+")


class Level(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAIL = "FAIL"


@dataclass(frozen=True)
class CheckResult:
    """One line of `jurybox doctor`."""

    level: Level
    subject: str
    text: str


@dataclass(frozen=True)
class Credential:
    """A secret that `jurybox init` asks for, and where to get it."""

    variable: str
    name: str
    source: str
    shape: str = ".+"

    def read(self, pasted: str) -> str:
        value = pasted.strip().removeprefix(f"{self.variable}=").strip("\"'").removeprefix("Bot ")
        if value and not _PLAIN.fullmatch(value):
            raise InputError(
                f"The {self.name} has a space or another character that does not belong in one. "
                "Copy it again."
            )
        return value

    def looks_right(self, value: str) -> bool:
        return re.fullmatch(self.shape, value) is not None


@dataclass
class BotStatus:
    """What a running bot tells `/healthz`. The bot replaces `is_up` once it has a connection."""

    is_up: Callable[[], bool] = lambda: False


@dataclass(frozen=True)
class Launch:
    """What a bot is started with."""

    shared: "Resources"
    say: Callable[[str], None]
    status: BotStatus = field(default_factory=BotStatus)
    gateway: bool = True  # it takes the platform's requests, and does not only do jobs


@dataclass(frozen=True)
class PlatformPlugin:
    """Declares a platform. `run` and `check` import its library when called, as that is slow."""

    name: str
    settings: type[Settings]  # adds `NAME_token`, `NAME_api` and any others of its own
    token: Credential
    run: Callable[[Any, Launch], Coroutine[Any, Any, None]]  # until it is cancelled
    check: Callable[[Any], Awaitable[list[CheckResult]]]  # for `jurybox doctor`
    id_shape: str = r"-?\d+"  # of its chats, roles and users, for the allow-lists

    def is_set_up(self, settings: Settings) -> bool:
        return bool(getattr(settings, f"{self.name}_token"))
