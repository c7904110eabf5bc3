"""Dates a file's messages once all its stamps are known, because 03/04 alone is undecidable."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from itertools import pairwise
from operator import add

from adapters.exports import date_words, stamps
from adapters.exports.builder import ChatBuilder
from bot.transcript.chat import Message

_DAY = timedelta(days=1)
_REIWA_OFFSET = 2018
_LEAP_YEAR = 2000  # holds the place of a missing year, since it has every day
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")

_BUDDHIST_OFFSET = 543
_TAIWANESE_OFFSET = 1911
_PERSIAN_1400 = date(2021, 3, 21)
_ISLAMIC_EPOCH = date(622, 7, 19)


class DatedBuilder(ChatBuilder):
    def __init__(self, source: str, title: str | None = None) -> None:
        super().__init__(source, title)
        self.timeline = Timeline()

    def add_at(self, message: Message, date: str | None, time: str | None) -> None:
        self.add(message)
        self.timeline.note(message, date, time)


@contextmanager
def dated_builder(source: str, title: str | None = None) -> Iterator[DatedBuilder]:
    """Yield a builder whose messages get their `sent_at` when the block ends."""
    builder = DatedBuilder(source, title)
    yield builder
    builder.timeline.apply()
    # Without dates there is no history to search: somebody copied just the argument.
    builder.chat.is_one_argument = not any(message.sent_at for message in builder.chat.messages)


class Timeline:
    def __init__(self) -> None:
        self._messages: list[Message] = []
        self._dates: list[str] = []
        self._times: list[str] = []
        # One copy of each string, however often it occurs.
        self._known_dates: dict[str, str] = {}
        self._known_times: dict[str, str] = {}

    def note(self, message: Message, date_text: str | None, time_text: str | None) -> None:
        if time_text:
            self.note_all([message], [date_text or ""], [time_text])

    def note_all(self, messages: list[Message], dates: list[str], times: list[str]) -> None:
        self._messages += messages
        self._dates += map(self._known_dates.setdefault, dates, dates)
        self._times += map(self._known_times.setdefault, times, times)

    def apply(self) -> None:
        """Set `sent_at`. A time with no date follows on from the message before it."""
        times = {text: stamps.time_of_day(text) for text in self._known_times}
        twelve_hour = any(text[-1:] in "Mm" for text in times)
        days = _resolve([text for text in self._known_dates if text], twelve_hour)
        if len(days) == len(self._known_dates):
            moments = map(add, map(days.get, self._dates), map(times.get, self._times))
            latest = None
            for message, moment in zip(self._messages, moments, strict=True):
                # Messages of one minute share one object, which saves megabytes in a long chat.
                message.sent_at = latest = latest if moment == latest else moment
        else:
            self._apply_with_gaps(days, times)

    def _apply_with_gaps(self, days: dict[str, datetime], times: dict[str, timedelta]) -> None:
        previous: datetime | None = None
        for message, date_text, time_text in zip(
            self._messages, self._dates, self._times, strict=True
        ):
            if day := days.get(date_text):
                previous = message.sent_at = day + times[time_text]
            elif previous and not date_text:
                moment = _midnight(previous) + times[time_text]
                is_next_day = moment < previous - timedelta(hours=1)
                previous = message.sent_at = moment + _DAY if is_next_day else moment


def _midnight(day: date) -> datetime:
    return datetime(day.year, day.month, day.day)


def _resolve(texts: list[str], twelve_hour: bool) -> dict[str, datetime]:
    absolute = [text for text in texts if stamps.numbers_in(text)]
    days = _read_in_best_order(absolute, twelve_hour)
    _supply_years(days)
    relative = [text for text in texts if not stamps.numbers_in(text)]
    days |= _read_relative(relative, max(days.values(), default=None))
    return {text: _midnight(day) for text, day in days.items()}


def _read_in_best_order(texts: list[str], twelve_hour: bool) -> dict[str, date]:
    """Read the dates in the order that gives real ones, running forwards in the smallest steps."""
    is_american = twelve_hour and any("/" in text and text[0] != "0" for text in texts[:1])
    orders = ["mdy", "dmy"] if is_american else ["dmy", "mdy"]
    if len(texts) > 2:  # fewer cannot tell 25/03/14 from a chat of 2014
        orders.append("ymd")
    months = date_words.read_months(texts)
    parsed = [(_numbers(text), months.get(text)) for text in texts]
    readings = [[_read(numbers, month, order) for numbers, month in parsed] for order in orders]
    best = min(readings, key=_implausibility)
    return {text: day for text, day in zip(texts, best, strict=True) if day}


def _implausibility(days: Sequence[date | None]) -> tuple[int, int, int]:
    steps = [
        (later - earlier).days % 366 if later.year == _LEAP_YEAR else (later - earlier).days
        for earlier, later in pairwise(filter(None, days))
    ]
    return days.count(None), sum(step < 0 for step in steps), sum(map(abs, steps))


def _numbers(text: str) -> list[int]:
    numbers = stamps.numbers_in(text)
    if text.startswith(("R", "令和")) and len(numbers) == 3:
        numbers[0] += _REIWA_OFFSET
    return numbers


def _read(numbers: list[int], month: int | None, order: str) -> date | None:
    if month:
        return to_date(numbers[1] if len(numbers) > 1 else _LEAP_YEAR, month, numbers[0])
    if len(numbers) == 2:
        day, month = numbers if order == "dmy" else reversed(numbers)
        return to_date(_LEAP_YEAR, month, day)
    if len(numbers) != 3:
        return None
    part = dict(zip("ymd" if numbers[0] > 31 else order, numbers, strict=True))
    return to_date(part["y"], part["m"], part["d"])


def _supply_years(days: dict[str, date]) -> None:
    """Give each date without a year the latest one that is not in the future."""
    limit = date.today() + _DAY
    for text, day in reversed(days.items()):
        if day.year == _LEAP_YEAR:
            candidates = (to_date(limit.year - back, day.month, day.day) for back in range(9))
            days[text] = next((found for found in candidates if found and found <= limit), day)
        limit = days[text] + 30 * _DAY  # a stamp a little out of order is not a year older


def _read_relative(texts: list[str], last_dated: date | None) -> dict[str, date]:
    """Date "Yesterday" and the like by the soonest day on which the text could have been copied."""
    today = last_dated + 2 * _DAY if last_dated else date.today()
    days = {}
    for text in texts:
        if re.fullmatch(stamps.YESTERDAY, text):
            days[text] = today - _DAY
        elif (weekday := text[:3].lower()) in _WEEKDAYS:
            days[text] = today - ((today.weekday() - _WEEKDAYS.index(weekday)) % 7 or 7) * _DAY
        else:
            days[text] = today
    return days


def to_date(year: int, month: int, day: int) -> date | None:
    """Return the Gregorian date for one in any calendar, or None if there is no such date.

    Chats are younger than 1990, so the size of the year tells the calendar.
    """
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return None
    if 1370 <= year < 1425:
        return _from_persian(year, month, day)
    if 1425 <= year < 1500:
        return _from_islamic(year, month, day)
    if year < 50:
        year += 2000
    elif year < 90:
        year += 2500 - _BUDDHIST_OFFSET
    elif year < 100:
        year += 1900
    elif year < 200:
        year += _TAIWANESE_OFFSET
    elif year > 2500:
        year -= _BUDDHIST_OFFSET
    try:
        return date(year, month, day) if 1900 <= year < 2200 else None
    except ValueError:
        return None


def _from_persian(year: int, month: int, day: int) -> date:
    def days_before(year: int) -> int:
        return 365 * year + (8 * year + 21) // 33

    day_of_year = (month - 1) * 31 - max(0, month - 7) + day - 1
    return _PERSIAN_1400 + timedelta(days_before(year) - days_before(1400) + day_of_year)


def _from_islamic(year: int, month: int, day: int) -> date:
    """Convert by the tabular calendar, which is within two days of the observed one."""
    days = (year - 1) * 354 + (3 + 11 * year) // 30 + (59 * (month - 1) + 1) // 2 + day - 1
    return _ISLAMIC_EPOCH + timedelta(days)
