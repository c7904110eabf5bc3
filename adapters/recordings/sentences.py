"""Breaks transcribed speech into lines short enough that a speaker's turn starts on one."""

import re
import textwrap
from collections.abc import Iterable, Iterator

LONGEST_LINE = 300

_ENDING = re.compile(r"""[.!?…؟।۔]["”’»')\]]{0,2}(?=\s+(?P<next>\S))|[。！？]+[」』”]?""")
_ABBREVIATION = re.compile(r"\b(?:Mrs?|Ms|Dr|Prof|St|Sra?|vs|(?!I\b)[A-Z]|e\.g|i\.e|z\.B)\.$")


def sentences(segments: Iterable[str]) -> tuple[str, ...]:
    """Split transcribed speech into lines of at most a sentence.

    `segments` are the stretches in which a model gave its text, and may end mid-sentence.
    """
    lines: list[str] = []
    for sentence in _split("\n".join(segments)):
        # Whisper sometimes stops punctuating. Its segments then mark the speakers' pauses.
        parts = sentence.splitlines() if len(sentence) > LONGEST_LINE else [sentence]
        for part in parts:
            lines += textwrap.wrap(" ".join(part.split()), LONGEST_LINE, break_on_hyphens=False)
    return tuple(line for line in lines if any(map(str.isalnum, line)))


def _split(text: str) -> Iterator[str]:
    start = 0
    for ending in _ENDING.finditer(text):
        end = ending.end()
        goes_on = (ending["next"] or "").islower() and ending[0][0] not in "!?"
        if not goes_on and not _ABBREVIATION.search(text, max(0, end - 6), end):
            yield text[start:end]
            start = end
    yield text[start:]
