"""Takes a display name apart: which words are the name, and which only decorate it."""

import re
import unicodedata
from dataclasses import dataclass, field

from bot.transcript.anonymise.message_words import WORD
from bot.transcript.anonymise.spelling import fold
from bot.transcript.anonymise.vocabulary import (
    EVERYDAY_WORDS,
    FUNCTION_WORDS,
    PARTICLES,
    PLACES_AND_BRANDS,
    TITLES,
)

_PLAIN = re.compile(r"[A-Za-z][a-z]+(?: [A-Za-z][a-z]+)*")
_ASIDE = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]|(?:\s[-–—/@]\s|[|•·]|\s(?:from|at|of)\s).*")
_SOMEONE_ELSES = re.compile(r"\w+['’]s\b")  # "Tom's mum" is not Tom
_HANDLE = re.compile(r"\S*(?:[\d_]|\w\.\w|[a-z]{3}[A-Z])\S*")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?<!Mac)(?=[A-Z])")
_DECORATION = EVERYDAY_WORDS | PLACES_AND_BRANDS | TITLES | PARTICLES | FUNCTION_WORDS["en"]
_LINKING_GIVEN_NAMES = frozenset({"al", "ben", "di", "don", "mac", "van"})
_SMALL_NAMES = frozenset({"An", "Can", "Do", "He", "Le", "So", "To"})
_LONGEST_NAME = 200


@dataclass(slots=True)
class DisplayName:
    """The parts of a display name, as words in the form in which they were written."""

    phrases: list[list[str]] = field(default_factory=list)  # runs of words that only name together
    given: list[str] = field(default_factory=list)
    family: list[str] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)  # of a handle: mossy, lantern
    asides: list[str] = field(default_factory=list)  # "Tom (Leeds)", "Big Dave"


def read_display_name(name: str) -> DisplayName:
    name = unicodedata.normalize("NFKC", name[:_LONGEST_NAME]).strip()
    if _PLAIN.fullmatch(name) and _DECORATION.isdisjoint(name.lower().split()):
        parts = name.split()
        return DisplayName([parts], parts[:1], parts[1:])
    if "@" in name[1:] and " " not in name:
        name = name.partition("@")[0]  # the rest of an e-mail address is shared with strangers
    words = WORD.findall(name)
    if all(map(str.isdigit, words)):
        return DisplayName()
    if len(words) > 2 and all(len(word) == 1 for word in words):
        return DisplayName([words], given=["".join(words)])  # "A N A"
    if _HANDLE.fullmatch(name):
        pieces = [word for word in WORD.findall(_CAMEL_HUMP.sub(" ", name)) if word.isalpha()]
        without_tag = WORD.findall(name.partition("#")[0])
        if len(without_tag) == 1:
            return DisplayName([words], given=without_tag, pieces=pieces)
        undecorated = [word for word in without_tag if word.isalpha() and len(word) > 2]
        return DisplayName([words, without_tag if "#" in name else undecorated], pieces=pieces)
    return _read_personal_name(name, words)


def _read_personal_name(name: str, words: list[str]) -> DisplayName:
    own = _SOMEONE_ELSES.sub(" ", name)
    core = _ASIDE.sub(" ", own)
    if not WORD.search(core):
        core = own
    surname, comma, first_names = core.partition(",")  # "Varga, Ottoline"
    core_words = WORD.findall(f"{first_names} {surname}" if comma else core)
    halves = core.replace("-", " ").split()  # O'Brannock of O'Brannock-Hale
    chunks = [WORD.findall(chunk) for chunk in (*core.split(), *halves) if not chunk.isalpha()]
    parts = [word for word in core_words if _is_name_part(word, core_words)]
    others = (word for word in WORD.findall(own) if word not in parts)
    asides = [word for word in others if len(word) > 2 and fold(word) not in PARTICLES]
    if len(words) == 1:
        parts = words
    return DisplayName([words, core_words, *chunks], parts[:1], parts[1:], asides=asides)


def _is_name_part(word: str, words: list[str]) -> bool:
    key = fold(word)
    if len(key) < 2 or key.isdigit():
        return False
    if key not in _DECORATION or len(words) == 1:
        return True
    # Ben Okri, Al Reyes and Minh Le are named with words that elsewhere only link names.
    if word == words[0]:
        return key in _LINKING_GIVEN_NAMES or word in _SMALL_NAMES
    return word == words[-1] and word.istitle() and (key in PARTICLES or word in _SMALL_NAMES)
