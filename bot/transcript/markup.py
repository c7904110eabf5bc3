"""Takes chat formatting out of a message: it costs tokens and argues nothing."""

import re

from bot.text import visible

# Strike-through stays, because it changes the meaning.
_EMPHASIS = re.compile(
    r"(?<![\w*/\\])(\*{1,3}|_{1,2}|\|\|)(?=\w)([^*_|\n]{1,500})(?<=\S)\1(?![\w*])"
)
_BLANK_LINES = re.compile(r"\n\s*\n")
MENTION_MARKS = "\u2068\u2069"  # WhatsApp's brackets around a mentioned name


def plain(text: str) -> str:
    text = _EMPHASIS.sub(r"\2", visible(text, keep=MENTION_MARKS))
    return _BLANK_LINES.sub("\n", text).strip()
