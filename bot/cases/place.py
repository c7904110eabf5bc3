"""Who is asking, and where."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    platform: str
    community: str  # has the settings and a daily cap: a Discord server, a Telegram chat
    chat: str  # has the record. Whoever can type here may read every verdict of this chat.
    channel: str  # what an admin allows or not: a thread's parent channel, a forum topic
    direct: bool = False  # a private chat with the bot


TERMINAL = Place("cli", "cli", "cli", "cli", direct=True)


@dataclass(frozen=True)
class Caller:
    place: Place
    id: str  # the platform's account id
    name: str
    admin: bool = False
    roles: tuple[str, ...] = ()
    payer: str | None = None  # the real account behind an anonymous one, for the caps alone
