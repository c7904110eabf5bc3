"""What dates and times look like in every locale, as patterns to build headers from."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache

from adapters.exports.builder import DIRECTION_MARKS, without_marks


def _either(words: str) -> str:
    """Match any of these `|`-separated words, with any kind of space or none inside them."""
    longest_first = sorted(words.split("|"), key=len, reverse=True)
    return (
        "(?i:"
        + "|".join(re.escape(word).replace(r"\ ", r"[^\S\n]?") for word in longest_first)
        + ")"
    )


_MORNING = (
    "am|a. m.|a.m|vorm.|morgens|in the morning|da manhã|de la mañana|da madrugada|de la madrugada"
    "|ap.|fm|f.m.|dop.|de.|öö|π.μ.|sa|pg|ص|صباحًا|ق.ظ.|قبل از ظهر|قبل‌ازظهر|上午|早上|清晨|凌晨"
    "|午前|오전|새벽|सुबह|पूर्वाह्न|म.पू.|дп|утра|לפנה״צ"
)
_AFTERNOON = (
    "pm|p. m.|p.m|nachm.|nachmittags|abends|in the afternoon|in the evening|da tarde|de la tarde"
    "|ip.|em|e.m.|odp.|du.|ös|μ.μ.|ch|ptg|م|مساءً|ب.ظ.|بعد از ظهر|下午|傍晚|午後|오후|저녁|शाम"
    "|अपराह्न|म.उ.|пп|вечера|אחה״צ"
)
_NOON = "mittags|noon|del mediodía|中午|दोपहर|дня"
_NIGHT = "nachts|at night|da noite|de la noche|晚上|半夜|深夜|밤|रात|ночи"
_PERIOD = _either(f"{_MORNING}|{_AFTERNOON}|{_NOON}|{_NIGHT}")

TODAY = _either(
    "today|heute|aujourd'hui|aujourd’hui|hoy|hoje|oggi|vandaag|сегодня|dziś|dzisiaj|bugün|idag"
    "|今天|今日|오늘"
)
YESTERDAY = _either(
    "yesterday|gestern|hier|ayer|ontem|ieri|gisteren|вчера|wczoraj|dün|igår|昨天|昨日|어제"
)
WEEKDAY = r"(?i:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)"

# A month is known by how its name starts.
_MONTH_STARTS = (
    "jan|ene|gen|янв|січ|sty|led|oca|tammi",
    "feb|fév|fev|фев|лют|lut|úno|şub|helmi",
    "mar|mär|mrz|mrt|maart|мар|бер|bře|maalis",
    "apr|avr|abr|апр|кві|kwi|dub|nis|huhti",
    "may|mai|mag|mei|maj|мая|май|тра|kvě|touko",
    "jun|juin|giu|июн|чер|cze|haz|kesä",
    "jul|juil|lug|июл|лип|lip|tem|heinä",
    "aug|aoû|ago|agu|авг|сер|sie|srp|ağu|elo",
    "sep|set|сен|вер|wrz|zář|eyl|syys",
    "oct|okt|ott|out|окт|жов|paź|říj|eki|loka",
    "nov|ноя|лис|lis|kas|marras",
    "dec|déc|dez|dic|des|дек|гру|gru|pro|ara|joulu",
)
_MONTH_NUMBERS = {
    start: number for number, starts in enumerate(_MONTH_STARTS, 1) for start in starts.split("|")
}
_MONTH_START = re.compile(r"(?<![^\W\d])" + _either("|".join(_MONTH_NUMBERS)))
_MONTH = rf"{_MONTH_START.pattern}[^\W\d]{{0,8}}\.?"

MARKS = f"[{DIRECTION_MARKS}]{{0,3}}+"
_GAP = rf"[ \t\u2009\u3000{DIRECTION_MARKS}]"
_DIVIDER = rf"{MARKS}[./-]{MARKS} ?"
_ERA = r"(?:\s?(?:г\.?|р\.?|BE|AH|AP|هـ|ه‍\.ش\.))?"

NUMERIC_DATE = (
    rf"(?:R|令和|民國)?\d{{1,4}}{_DIVIDER}\d{{1,2}}(?:{_DIVIDER}\d{{1,4}}(?![\d:]))?\.?{_ERA}"
    r"|\d{2,4}[年년] ?\d{1,2}[月월] ?\d{1,2}[日일]"
)
_WORDED_DATE = (
    rf"(?:[^\W\d]{{2,13}}\.?,? )?"  # the day of the week
    rf"(?:{_MONTH} \d{{1,2}}(?:st|nd|rd|th)?|\d{{1,2}}(?:st|nd|rd|th|\.| de)?[ /-]{_MONTH})"
    rf"(?:(?:,| de)? \d{{4}}|[/-]\d{{2,4}})?{_ERA}"
)
DATE = f"(?:{NUMERIC_DATE}|{_WORDED_DATE})"
ANY_DAY = f"(?:{DATE}|{TODAY}|{YESTERDAY}|{WEEKDAY})"

_CLOCK = r"\d{1,2}(?:[:.]| h )\d\d(?:[:.]\d\d| min \d\d s)?"
TIME = (
    rf"(?:{_CLOCK}|{_PERIOD}{_GAP}{{0,2}}{_CLOCK})"
    rf"(?:{_GAP}{{0,2}}(?![-\]])(?:{_PERIOD}|Uhr|uur|น\.|ч\.|hs?\.?))?"
)
# With any words for the part of the day, so only for stamps that have a clear end.
_ANY_PERIOD = r"(?![A-Z]{4})[^\d\s\[\]:,–-][^\d\n\[\]:,–-]{0,24}?"
TIME_IN_ANY_WORDS = rf"(?:{_ANY_PERIOD}{_CLOCK}|{_CLOCK} ?{_ANY_PERIOD})"
BETWEEN = rf"{MARKS}[,،，]?{_GAP}{{1,3}}(?:(?:klo|kl\.?|at|um|à|às|alle|a las?|om|в|o|-) )??"
STAMP = rf"(?P<date>{DATE}){BETWEEN}(?P<time>{TIME})"
LOOSE_STAMP = rf"(?:(?P<date>{ANY_DAY}){BETWEEN})?(?P<time>{TIME})"

_NUMBER = re.compile(r"\d+")
_CLOCK_PARTS = re.compile(r"(\d\d?)(?:[:.]| h )(\d\d)(?:(?:[:.]| min )(\d\d))?")
_HOURS_BY_PERIOD = (
    (_MORNING, range(12)),
    (_AFTERNOON, range(12, 24)),
    (_NOON, range(10, 22)),
    (_NIGHT, range(18, 30)),
)


def lazy_pattern(pattern: str) -> Callable[[str], re.Match[str] | None]:
    """A matcher that compiles on first use, because patterns with stamps are slow to compile."""
    compiled = cache(lambda: re.compile(pattern))
    return lambda line: compiled().match(line)


_STAMP_INSIDE = lazy_pattern(rf".{{0,30}}?(?<!\w){LOOSE_STAMP}")
_DAY_HEADING = lazy_pattern(rf"(?:{TODAY}|{YESTERDAY}|(?=.*(?:\d{{4}}|, .*\d)){_WORDED_DATE})$")


def find_stamp(text: str) -> tuple[str | None, str | None]:
    """The date and the time in a short text such as a tooltip."""
    stamp = _STAMP_INSIDE(text) if text else None
    return (stamp["date"], stamp["time"]) if stamp else (None, None)


def is_day_heading(line: str) -> bool:
    """Whether this is the divider that apps show between days."""
    return len(line) < 40 and line[:1].isupper() and _DAY_HEADING(line) is not None


def numbers_in(text: str) -> list[int]:
    return [int(digits) for digits in _NUMBER.findall(text)]


def month_in(text: str) -> int | None:
    """The last match counts: in "mar. 3 juin", the first is Tuesday."""
    starts = _MONTH_START.findall(text) if re.search(r"[^\W\d]{3}", text) else []
    return _MONTH_NUMBERS.get(starts[-1].lower()) if starts else None


def time_of_day(text: str) -> timedelta:
    before, hours, minutes, seconds, after = _CLOCK_PARTS.split(text, 1)
    hour = _hour(int(hours), before + after)
    return timedelta(0, hour * 3600 + int(minutes) * 60 + int(seconds or 0))


@lru_cache(maxsize=1024)
def _hour(shown: int, period: str) -> int:
    period = without_marks(period).strip()
    for words, hours in _HOURS_BY_PERIOD if period and shown <= 12 else ():
        if re.fullmatch(_either(words), period):
            return next(hour for hour in hours if hour % 12 == shown % 12) % 24
    return shown


def from_iso(text: str) -> datetime | None:
    """Exporters write their user's own time, so the offset is dropped and not applied."""
    try:
        moment = datetime.fromisoformat(text).replace(tzinfo=None)
    except ValueError:
        return None
    return moment if 1900 <= moment.year < 2200 else None


def from_epoch(value: object, *, per_second: int = 1) -> datetime | None:
    """These exports name no time zone, so this computer's is the best guess."""
    try:
        moment = datetime.fromtimestamp(float(str(value)) / per_second, UTC).astimezone()
    except (ValueError, OverflowError, OSError):
        return None
    return moment.replace(tzinfo=None) if 1900 <= moment.year < 2200 else None
