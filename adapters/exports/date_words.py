"""The names of months and of the parts of the day, from Babel.

Loading every language takes a quarter of a second, so callers try English first.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

ENGLISH = ("en",)
# Any word that starts like one of their months counts, which covers their neighbours' too.
_KNOWN_BY_START = (
    *("en", "de", "fr", "es", "pt", "it", "nl", "sv", "nb", "fi"),
    *("pl", "cs", "ru", "uk", "tr", "id"),
)
# Where languages disagree, the earlier wins: "listopada" is November unless the file is Croatian.
LANGUAGES = (
    *_KNOWN_BY_START,
    *("sk", "hr", "hu", "ro", "el", "ms", "vi", "ar", "fa", "he", "hi", "zh", "ja", "ko"),
)

# Older phones write these, which Babel no longer lists.
_OLD_MONTH_STARTS = {"mrz": 3, "maart": 3, "aoû": 8}
_OLD_PERIODS = {
    0: ("f.m.", "قبل از ظهر", "새벽", "पूर्वाह्न", "म.पू.", "לפנה״צ"),
    12: ("e.m.", "بعد از ظهر", "傍晚", "अपराह्न", "म.उ.", "אחה״צ"),
    18: ("半夜", "深夜"),
}
_CONTEXTS, _WIDTHS = ("format", "stand-alone"), ("wide", "abbreviated")
_CROATIAN_YEAR = re.compile(r"\d{4}\.$")


@dataclass(frozen=True, slots=True)
class _LanguageWords:
    months: dict[str, int]
    month_starts: dict[str, int]
    periods: dict[str, int]  # the first of the twelve hours that each can stand for


@cache
def _words_of(language: str) -> _LanguageWords:
    from babel import Locale, localedata

    locale = Locale(language)
    wide, short = (
        {
            name.lower(): number
            for context in _CONTEXTS
            for number, name in locale.months[context][width].items()
            if name.rstrip(".").isalpha()
        }
        for width in _WIDTHS
    )
    months = {name.rstrip("."): number for name, number in (wide | short).items()}
    starts = {name[:3] if name.endswith(".") else name: number for name, number in short.items()}
    periods = dict(reversed(list(_periods_of(locale))))
    localedata.clear_caches()  # it would keep over a megabyte for each language
    return _LanguageWords(months, starts if language in _KNOWN_BY_START else {}, periods)


def _periods_of(locale: Any) -> Iterator[tuple[str, int]]:
    """Yield each name, a.m. and p.m. first, with the start of the twelve hours around it."""
    first_hours = {"am": 0, "pm": 12}
    for period, [rule, *_] in locale.day_period_rules.get(None, {}).items():
        start, end = (rule.get(edge, rule.get("at")) // 3600 for edge in ("from", "before"))
        middle = start + (end - start) % 24 // 2
        first_hours[period] = 0 if period.startswith("morning") else middle - 5
    for period, hour in first_hours.items():
        for context, width in product(_CONTEXTS if period in ("am", "pm") else ["format"], _WIDTHS):
            if name := locale.day_periods[context][width].get(period):
                yield " ".join(name.lower().split()), hour


@cache
def month_names(languages: tuple[str, ...]) -> dict[str, int]:
    """Return the number of each month by its names, whole or shortened, in lower case."""
    return {k: v for each in reversed(languages) for k, v in _words_of(each).months.items()}


@cache
def month_starts() -> dict[str, int]:
    """Return the number of each month by the letters that its names start with."""
    found = (_words_of(each).month_starts for each in reversed(_KNOWN_BY_START))
    return _OLD_MONTH_STARTS | {k: v for starts in found for k, v in starts.items()}


@cache
def day_periods() -> dict[str, int]:
    """Return the first of the twelve hours that each name for a part of the day stands for."""
    old = {name: hour for hour, names in _OLD_PERIODS.items() for name in names}
    return {k: v for each in reversed(LANGUAGES) for k, v in _words_of(each).periods.items()} | old


def read_months(dates: Collection[str]) -> dict[str, int]:
    """Return the month of each date that names one, in the language that fits them all best."""
    # The month follows the day, or else is the last word before it: "mar. 3 juin", "Tue, Jun 3".
    found = {text: _month_word(text.lower()) for text in dates}
    words = {text: word for text, word in found.items() if word}
    if not words:
        return {}
    distinct = set(words.values())
    if distinct <= month_names(ENGLISH).keys():
        return {text: month_names(ENGLISH)[word] for text, word in words.items()}
    order = ("hr", *LANGUAGES) if any(map(_CROATIAN_YEAR.search, words)) else LANGUAGES
    best = max(order, key=lambda language: len(distinct & _words_of(language).months.keys()))
    names = month_names(LANGUAGES) | _words_of(best).months
    months = {text: names.get(word) or _by_start(word) for text, word in words.items()}
    return {text: month for text, month in months.items() if month}


def _month_word(date: str) -> str | None:
    if after_day := re.search(r"(?<!\d)\d\d?(?:st|nd|rd|th|\.| de)?[ /-]([^\W\d]{3,})", date):
        return after_day[1]
    before_day = re.search(r"([^\W\d]{3,})\.? \d\d?(?![\d./-])", date)
    return before_day[1] if before_day else None


def _by_start(word: str) -> int | None:
    starts = month_starts()
    return next((starts[word[:n]] for n in range(len(word), 2, -1) if word[:n] in starts), None)
