"""Compares a quotation's words with a passage's, allowing for four centuries of English."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


_NEGATIONS = frozenset(_LISTS["negations"].split())
_FUNCTION_WORDS = _NEGATIONS.union(_LISTS["function_words"].split())
_FOREIGN = frozenset(_LISTS["foreign"].split())
_SYNONYMS = [group.split() for group in _LISTS["synonyms"].split(",")]
_OPPOSITES = [group.split() for group in _LISTS["opposites"].split(",")]

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
# An omission, the quoter's own insertion, or a name that the anonymiser replaced.
_BREAK = re.compile(r"\.\s?\.\s?\.|…|\[[^\[\]]{0,60}\]|Speaker \d+")
_ENDING = re.compile(r"(?:'s|fulness|ness|ingly|ings?|eth|est|ful|ed|ly|es|s)$")
_CONTRACTIONS = {"cannot": "can not", "can't": "can not", "won't": "will not"}


def words(text: str) -> list[str]:
    found = _WORD.findall(_BREAK.sub(" ", text).lower().replace("’", "'"))
    return " ".join(_CONTRACTIONS.get(word, word.replace("n't", " not")) for word in found).split()


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    short = _ENDING.sub("", word)
    word = (short if len(short) > 2 else word).replace("our", "or")
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=...)(?:e|y|i)$", "", word))[:6]


def _meanings() -> dict[str, frozenset[str]]:
    meanings: dict[str, frozenset[str]] = {}
    for group in _SYNONYMS:
        stems = frozenset(map(stem, group))
        meanings |= {member: meanings.get(member, stems) | stems for member in stems}
    return meanings


_MEANINGS = _meanings()
_OPPOSED = {frozenset(map(stem, pair)) for pair in _OPPOSITES}


def is_english(text: str) -> bool:
    found = words(text)
    foreign = sum(word in _FOREIGN or not word.isascii() for word in found)
    return foreign <= sum(word in _FUNCTION_WORDS for word in found)


def is_verbatim(quotation: str, passage: str) -> bool:
    """Return whether the passage has the quotation, apart from case and punctuation.

    Marked omissions are allowed, unless all that is omitted is a "not".
    """
    rest = f" {' '.join(words(passage))} "
    pieces = [piece for piece in map(words, _BREAK.split(quotation)) if piece]
    for index, piece in enumerate(pieces):
        skipped, found, rest = rest.partition(f" {' '.join(piece)} ")
        if not found or (index and skipped.strip() in _NEGATIONS):
            return False
        rest = f" {rest}"
    return bool(pieces)


def content(text: str) -> list[str]:
    return [word for word in words(text) if word not in _FUNCTION_WORDS]


def unaccounted(quotation: str, passages: Iterable[str]) -> list[bool]:
    """Return, for each content word, whether no passage has it or a word of like meaning."""
    known = {stem(word) for passage in passages for word in words(passage)}
    stems = map(stem, content(quotation))
    return [known.isdisjoint(_MEANINGS.get(word, (word,))) for word in stems]


def in_order(quotation: str, passage: str) -> float:
    """Return the share of its words that the passage has in the same order."""
    matcher = _align(quotation, passage)
    return sum(block.size for block in matcher.get_matching_blocks()) / len(words(quotation))


def reverses(quotation: str, passages: Sequence[str]) -> bool:
    """Return whether it follows a translation closely, but for a word that turns the sense."""
    passage = max(passages, key=lambda passage: in_order(quotation, passage))
    ours, theirs = _stems(quotation), _stems(passage)
    edits = [
        (ours[i:to_i], theirs[j:to_j])
        for tag, i, to_i, j, to_j in _align(quotation, passage).get_opcodes()
        if tag != "equal" and (i < to_i or 0 < i < len(ours))
    ]
    if sum(len(added) for added, _ in edits) > max(1, len(ours) // 5):
        return False
    known = {word for passage in passages for word in _stems(passage)}
    swaps = ((set(new) - known, set(old)) for new, old in edits)
    if any({a, b} in _OPPOSED for new, old in swaps for a in new for b in old):
        return True
    negations = set(map(stem, _NEGATIONS))
    changed = [word for added, dropped in edits for word in (*added, *dropped)]
    alone = any(len(new + old) == 1 and (new + old)[0] in negations for new, old in edits)
    return alone and sum(word in negations for word in changed) % 2 == 1


def _stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def _align(quotation: str, passage: str) -> "SequenceMatcher[str]":
    return SequenceMatcher(None, _stems(quotation), _stems(passage), autojunk=False)
