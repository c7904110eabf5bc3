"""Keeps the transcript from reaching the judge through jurors who quote it."""

from itertools import pairwise

import regex

from bot.transcript.labels import label
from bot.transcript.transcript import Transcript, spell
from bot.words import WORD
from bot.words import words as words_of

GAP = "[…]"

# Shorter runs are mostly the topic's own terms, which the judge needs.
_RUN = 6
_MARKED_RUN = 3
MARKED = regex.compile(r"""["“„«「『][^"“”„«»「」『』]+["”“»」』]|(?<!\w)['‘].+?['’](?!\w)""")


class QuotationFilter:
    def __init__(self, transcript: Transcript) -> None:
        self._messages = [_joined(words_of(spell(line.text, label))) for line in transcript.lines]
        self._whole = "\n".join(self._messages)
        self._pairs = set(pairwise(self._whole.split()))

    def apply(self, prose: str) -> str:
        """Take out what `prose` copies from the transcript, in quotation marks or not."""
        prose = MARKED.sub(self._strip_marked, prose)
        found = list(WORD.finditer(prose))
        words = [word[0].casefold() for word in found]
        kept, position, start = [], 0, 0
        while start < len(words):
            end = start
            # Most words start no quotation, which shows without searching the whole text.
            if tuple(words[start : start + 2]) in self._pairs:
                while end < len(words) and _joined(words[start : end + 1]) in self._whole:
                    end += 1
            if self._is_quotation(words[start:end]):
                kept.append(prose[position : found[start].start()] + GAP)
                position, start = found[end - 1].end(), end
            else:
                start += 1
        return "".join(kept) + prose[position:]

    def _is_quotation(self, run: list[str]) -> bool:
        is_whole_message = len(run) >= _MARKED_RUN and _joined(run) in self._messages
        return len(run) >= _RUN or is_whole_message

    def _strip_marked(self, marked: regex.Match[str]) -> str:
        words = words_of(marked[0])
        return GAP if len(words) >= _MARKED_RUN and _joined(words) in self._whole else marked[0]


def _joined(words: list[str]) -> str:
    return f" {' '.join(words)} "
