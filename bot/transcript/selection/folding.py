"""Text as people mean it when they retype it: without case, accents or curly quotes."""

import re
import unicodedata

# Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and invisible direction marks.
# Indic vowel signs are letters, so they stay.
_MARKS = re.compile(
    "[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufe0f]"
)
_PLAIN = dict(zip("ıłøđ‘’“”", "ilod''\"\"", strict=True))
_ORNATE = re.compile(f"[{''.join(_PLAIN)}]")


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", _ORNATE.sub(lambda found: _PLAIN[found[0]], bare))


def excerpt(text: str, width: int = 60) -> str:
    """Return the start of a text, on one line."""
    line = " ".join(text[: width * 4].split())
    if len(line) <= width:
        return line
    cut = line.rfind(" ", width // 2, width)
    return line[: cut if cut > 0 else width - 1] + "…"
