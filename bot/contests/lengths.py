"""Reads how long a round is to last."""

import re
from datetime import timedelta

from bot.errors import InputError

_SHORTEST, _LONGEST = timedelta(minutes=1), timedelta(days=7)
_LENGTH = re.compile(
    r"(\d{1,6}(?:\.\d{1,2})?) *(m|mins?|minutes?|h|hrs?|hours?|d|days?|)\.?", re.IGNORECASE
)
_UNITS = {"": "minutes", "m": "minutes", "h": "hours", "d": "days"}
_AFTER_MOTION = re.compile(r"(?:^|\s)rounds?: *(\d[^\n]{0,20})\Z", re.IGNORECASE)


def read_length(typed: str) -> timedelta:
    found = _LENGTH.fullmatch(typed.strip())
    length = found and timedelta(**{_UNITS[found[2][:1].lower()]: float(found[1])})
    if not length or not _SHORTEST <= length <= _LONGEST:
        raise InputError(
            "A round can last from 1 minute to 7 days. Write, say, “30 min” or “1 day”."
        )
    return length


def split_length(typed: str) -> tuple[str, str | None]:
    """A motion and its length, from words like “Buses should be free round: 30 min”."""
    found = _AFTER_MOTION.search(typed)
    return (typed[: found.start()].rstrip(" ,;\n"), found[1]) if found else (typed, None)
