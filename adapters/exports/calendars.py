"""Turns the year that a phone shows, in whichever calendar, into a Gregorian date."""

from datetime import date, timedelta

_BUDDHIST_OFFSET = 543
_TAIWANESE_OFFSET = 1911
_PERSIAN_1400 = date(2021, 3, 21)
_ISLAMIC_EPOCH = date(622, 7, 19)


def to_date(year: int, month: int, day: int) -> date | None:
    """Chats are younger than 1990, so the size of the year tells the calendar."""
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
    """The tabular calendar, which is within two days of the observed one."""
    days = (year - 1) * 354 + (3 + 11 * year) // 30 + (59 * (month - 1) + 1) // 2 + day - 1
    return _ISLAMIC_EPOCH + timedelta(days)
