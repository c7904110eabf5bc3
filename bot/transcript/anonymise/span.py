"""A stretch of text that has to go."""

from typing import NamedTuple

SOMEONE = "[someone]"
HANDLE = "[handle]"
PHONE = "[phone]"
EMAIL = "[email]"


class Span(NamedTuple):
    start: int
    end: int
    owners: frozenset[str] = frozenset()  # the ids of everyone whom it may name
    stand_in: str = SOMEONE  # what replaces it unless it names one debater
    addressed: bool = False  # the writer speaks to this person, not about them
