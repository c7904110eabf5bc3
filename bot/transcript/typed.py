"""Reads the values that people type into a flag or a caption."""

import re
from datetime import date, datetime, time

from bot.errors import InputError
from bot.text import one_line


def read_moment(text: str, *, end_of_day: bool = False) -> datetime:
    """Only year-first dates are taken: 01/02/2025 means two different days."""
    text = text.strip()
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return datetime.combine(date.fromisoformat(text), time.max if end_of_day else time.min)
        moment = datetime.fromisoformat(text).replace(tzinfo=None)
    except ValueError:
        raise InputError(
            f"“{one_line(text, 40)}” is not a date that I can read. "
            "Write it as 2025-03-14, or with a time as 2025-03-14 18:30."
        ) from None
    whole_minute = end_of_day and text.count(":") == 1
    return moment.replace(second=59, microsecond=999_999) if whole_minute else moment


def read_names(*texts: str) -> tuple[str, ...]:
    return tuple(name.strip() for text in texts for name in text.split(",") if name.strip())
