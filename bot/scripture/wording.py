"""Compares a quotation's words with a passage's, allowing for four centuries of English."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from bot.scripture.vocabulary import FOREIGN, FUNCTION_WORDS, NEGATIONS, OPPOSITES, SYNONYMS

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
    for group in SYNONYMS:
        stems = frozenset(map(stem, group))
        meanings |= {member: meanings.get(member, stems) | stems for member in stems}
    return meanings


_MEANINGS = _meanings()
_OPPOSED = {frozenset(map(stem, pair)) for pair in OPPOSITES}


def is_english(text: str) -> bool:
    found = words(text)
    foreign = sum(word in FOREIGN or not word.isascii() for word in found)
    return foreign <= sum(word in FUNCTION_WORDS for word in found)


def is_verbatim(quotation: str, passage: str) -> bool:
    """Apart from case, punctuation and marked omissions, unless all that is omitted is a "not"."""
    rest = f" {' '.join(words(passage))} "
    pieces = [piece for piece in map(words, _BREAK.split(quotation)) if piece]
    for index, piece in enumerate(pieces):
        skipped, found, rest = rest.partition(f" {' '.join(piece)} ")
        if not found or (index and skipped.strip() in NEGATIONS):
            return False
        rest = f" {rest}"
    return bool(pieces)


def content(text: str) -> list[str]:
    return [word for word in words(text) if word not in FUNCTION_WORDS]


def unaccounted(quotation: str, passages: Iterable[str]) -> list[bool]:
    """For each of its content words, whether no passage has it or a word of like meaning."""
    known = {stem(word) for passage in passages for word in words(passage)}
    stems = map(stem, content(quotation))
    return [known.isdisjoint(_MEANINGS.get(word, (word,))) for word in stems]


def in_order(quotation: str, passage: str) -> float:
    """The share of its words that the passage has in the same order."""
    matcher = _align(quotation, passage)
    return sum(block.size for block in matcher.get_matching_blocks()) / len(words(quotation))


def reverses(quotation: str, passages: Sequence[str]) -> bool:
    """It follows a translation closely, but for a negation or an opposite that turns the sense."""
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
    negations = set(map(stem, NEGATIONS))
    changed = [word for added, dropped in edits for word in (*added, *dropped)]
    alone = any(len(new + old) == 1 and (new + old)[0] in negations for new, old in edits)
    return alone and sum(word in negations for word in changed) % 2 == 1


def _stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def _align(quotation: str, passage: str) -> "SequenceMatcher[str]":
    return SequenceMatcher(None, _stems(quotation), _stems(passage), autojunk=False)
