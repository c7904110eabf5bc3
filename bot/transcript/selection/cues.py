"""What the words of one message show, before anything around it is considered."""

import re
import tomllib
from collections import defaultdict
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from bot.transcript.selection.folding import fold

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

# Thai, Lao, kana, Han and Hangul: a space does not mark where a word's stem ends.
UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
# `\w` would split Indic and Thai words at their vowel signs.
_WORD = re.compile("(?:[^\\W_]|[\u0900-\u0963\u0966-\u0eff])+")
_ASCII_WORD = re.compile("[a-z0-9]+")
_LINK = re.compile(r"https?://\S+")
_CLOCK = re.compile(r"\d(?:[:h][0-5]\d\b| ?[ap]m\b|h\b|ish\b|[点點時시])|\bat \d\d?\b")
_GLAD_EMOJI = re.compile("[❤☀☕♥✨🌞🌸-🍾🎁-🎊👋👌👍💕-💜😀-😎😘🙌🙏🤗🤣🥂🥰🥳]")
_LAUGHTER = re.compile(r"a?(?:ha|he|ja|ха|ах|wk){2,}.?|k{3,}|w{3,}|ه{3,}|lo+l")
_LONGEST_READ = 600  # characters; the rest of a speech adds cost but no news
_STEM_LETTERS = 5


class Cue(Enum):
    DISPUTE = auto()
    REASONING = auto()
    SMALL_TALK = auto()
    ADDRESS = auto()
    NARRATION = auto()
    CHEERING = auto()
    CLOSING = auto()


class Wording(NamedTuple):
    size: int  # letters, or what the text would take in an alphabet; links and emoji count for none
    stems: tuple[str, ...] = ()  # of the words that could name a subject
    dispute: int = 0
    reasoning: int = 0
    small_talk: int = 0
    cheers: bool = False
    closes: bool = False
    addresses: bool = False
    narrates: bool = False
    rejoins: bool = False
    assents: bool = False
    asks: bool = False
    exclaims: bool = False

    @property
    def is_sociable(self) -> bool:
        return bool(self.small_talk or self.cheers or not self.size)


def words_of(folded: str) -> list[str]:
    pattern = _ASCII_WORD if folded.isascii() else _WORD
    return pattern.findall(folded.replace("'", ""))


def _index_cues() -> tuple[dict[str, list[tuple[str, Cue]]], dict[str, Cue]]:
    by_first_word = defaultdict(list)
    unspaced = {}
    for cue in Cue:
        for entry in fold(_LISTS[cue.name.lower()]).split():
            phrase = entry.replace("_", " ")
            if UNSPACED.match(phrase):
                unspaced[phrase] = cue
            else:
                by_first_word[phrase.split()[0]].append((f" {phrase} ", cue))
    return dict(by_first_word), unspaced


def _openings(words: str) -> tuple[str, ...]:
    return tuple(
        f" {word}" if UNSPACED.match(word) else f" {word} " for word in fold(words).split()
    )


_REJOINDERS, _ASSENTS = _openings(_LISTS["rejoinder"]), _openings(_LISTS["assent"])
_PHRASES, _UNSPACED_CUES = _index_cues()
_UNSPACED_CUE = re.compile("|".join(sorted(_UNSPACED_CUES, key=len, reverse=True)))
_NO_SUBJECT = frozenset(fold(_LISTS["filler"] + _LISTS["reasoning"]).split())


def read_wording(text: str) -> Wording:
    folded = fold(text[:_LONGEST_READ])
    if "://" in folded:
        folded = _LINK.sub("", folded)
    words = words_of(folded)
    line = f" {' '.join(words)} "
    size = max(len(line) - 2, 0)
    found = [
        cue for word in _PHRASES.keys() & words for phrase, cue in _PHRASES[word] if phrase in line
    ]
    runs = [] if line.isascii() else UNSPACED.findall(line)
    if runs:
        found += [_UNSPACED_CUES[phrase] for phrase in _UNSPACED_CUE.findall(line)]
        size += sum(2 * len(run) for run in runs if run > "\u3000")  # a sign is a syllable
        words = UNSPACED.sub(" ", line).split()
    stems = {word[:_STEM_LETTERS] for word in words if len(word) > 3 and word not in _NO_SUBJECT}
    for run in runs:
        width = 2 if run > "\u3000" else 4
        stems.update(run[start : start + width] for start in range(len(run) - width + 1))
    laughs = bool(words) and any(map(_LAUGHTER.fullmatch, (words[0], words[-1])))
    is_glad = laughs or (not folded.isascii() and _GLAD_EMOJI.search(folded) is not None)
    return Wording(
        size=size,
        stems=tuple(stems),
        dispute=found.count(Cue.DISPUTE),
        reasoning=found.count(Cue.REASONING),
        small_talk=found.count(Cue.SMALL_TALK) + is_glad + (_CLOCK.search(folded) is not None),
        cheers=laughs or Cue.CHEERING in found or "🍿" in folded,
        closes=Cue.CLOSING in found,
        addresses=Cue.ADDRESS in found,
        narrates=Cue.NARRATION in found,
        rejoins=line.startswith(_REJOINDERS),
        assents=line.startswith(_ASSENTS),
        asks="?" in folded or "؟" in folded,
        exclaims="!" in folded,
    )
