"""How alike two texts are, by their words alone."""

import re

# Scripts without spaces are taken a character at a time.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def likeness(first: str, second: str) -> float:
    """The share of their distinct words that both have, from 0 to 1."""
    a, b = set(words(first)), set(words(second))
    return len(a & b) / len(a | b) if a | b else float(first == second)
