"""Reads JSON whose shape is not to be trusted: a value of the wrong type counts as missing."""

from collections.abc import Mapping

Record = Mapping[str, object]


def record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def records(value: object) -> list[Record]:
    return [item for item in items(value) if isinstance(item, dict)]


def string(value: object) -> str:
    """Text, or a number as text. Half an emoji, which JSON allows and UTF-8 does not, goes."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode("utf-8", "ignore").decode()
    return str(value) if isinstance(value, int | float) and not isinstance(value, bool) else ""


def any_has(rows: object, *keys: str) -> bool:
    """Whether one of the first rows of a list has all these keys."""
    return any(all(key in row for key in keys) for row in records(items(rows)[:200]))
