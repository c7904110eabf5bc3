"""What the user said about which part of an export to judge, and between whom."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Wishes:
    chat: str | None = None  # the title or number of one of an export's several chats
    everything: bool = False  # every message and every author
    argument: int | None = None  # one of the arguments found; 1 is the latest
    since: datetime | None = None
    until: datetime | None = None  # inclusive
    last: int | None = None
    from_text: str | None = None
    between: tuple[str, ...] = ()  # the debaters, as the user typed their names
    sides: tuple[tuple[str, ...], ...] = ()  # the debaters, in teams
    me: str | None = None  # the real name of the export's owner, whom it calls "Me"
    hide: tuple[str, ...] = ()  # more names to anonymise
    # Corrections made with buttons, to whatever the wishes above select.
    move_start: int = 0  # in messages; negative is earlier
    move_end: int = 0
    people: tuple[str, ...] = ()  # the debaters' ids
