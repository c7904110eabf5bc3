"""Takes a display name apart: which words are the name, and which only decorate it."""

import re
import unicodedata
from dataclasses import dataclass, field
from enum import IntEnum

from bot.transcript.anonymise.dictionary import is_english_word, is_in_dictionary
from bot.transcript.anonymise.message_words import WORD
from bot.transcript.anonymise.short_forms import is_given_name
from bot.transcript.anonymise.spelling import fold
from bot.transcript.anonymise.vocabulary import (
    ALLEGIANCES,
    ENTHUSIASTS,
    EVERYDAY_WORDS,
    FUNCTION_WORDS,
    PARTICLES,
    PLACES_AND_BRANDS,
    TITLES,
)

_PLAIN = re.compile(r"[A-Za-z][a-z]+(?: [A-Za-z][a-z]+)*")
_ASIDE = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]|(?:\s[-–—/@]\s|[|•·]|\s(?:from|at|of)\s).*")
_SOMEONE_ELSES = re.compile(r"\w+['’]s\b")  # "Tom's mum" is not Tom
_HANDLE = re.compile(r"\S*(?:[\d_]|\w\.\w|[a-z]{2}[A-Z]|[A-Z]{3}[a-z]{2})\S*")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?<!Mac)(?=[A-Z])|(?<=[xA-Z][A-Z])(?=[A-Z][a-z]{2})")
_DOMAIN = re.compile(r"\S*\w\w\.[a-z]{2}\S*")
_DECORATION = EVERYDAY_WORDS | PLACES_AND_BRANDS | TITLES | PARTICLES | FUNCTION_WORDS["en"]
_FANDOM = ALLEGIANCES | ENTHUSIASTS
_LINKING_GIVEN_NAMES = frozenset({"al", "ben", "di", "don", "mac", "van"})
_SMALL_NAMES = frozenset({"An", "Can", "Do", "He", "Le", "So", "To"})
_LONGEST_NAME = 200
_SHORTEST_HALF = 4


class Role(IntEnum):
    """What a word is in a display name. The later the role, the likelier that it means a person."""

    GUESS = 0  # not in the name, but worked out from it
    IDOL = 1  # Biden_fan
    EPITHET = 2  # Espresso Eddie
    PIECE = 3  # of a handle
    NAME = 4


@dataclass(slots=True)
class DisplayName:
    """The parts of a display name, as words in the form in which they were written."""

    phrases: list[list[str]] = field(default_factory=list)  # runs of words that only name together
    given: list[str] = field(default_factory=list)
    family: list[str] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)  # of a handle: mossy, lantern
    asides: list[str] = field(default_factory=list)  # "Tom (Leeds)", "Big Dave"

    def roles(self) -> dict[str, Role]:
        """Return the role of each word that may name the person on its own."""
        names = self.given + self.family
        parts = self.pieces or names
        roles = dict.fromkeys((piece for piece in self.pieces if len(piece) > 2), Role.PIECE)
        roles |= dict.fromkeys(names, Role.NAME)
        given = next((at for at, part in enumerate(parts) if is_given_name(fold(part))), 0)
        roles |= dict.fromkeys(roles.keys() & parts[:given], Role.EPITHET)
        return roles | self._idols([part for part in parts if part in roles])

    def _idols(self, parts: list[str]) -> dict[str, Role]:
        """Return the parts that name what the person is a fan of."""
        keys = list(map(fold, self.pieces or self.given + self.family + self.asides))
        signs = _FANDOM.intersection(keys[1:] if keys and is_given_name(keys[0]) else keys)
        if not signs:
            return {}
        if not self.pieces and self.phrases[0][0].lower() != "team":
            return dict.fromkeys(parts, Role.EPITHET)  # with a space before it, Fan is a surname
        # A given name is the idol's in TeamKendrick, but the fan's own in anna_cat_lover.
        is_alone = sum(fold(part) not in signs for part in parts) == 1 and signs <= ALLEGIANCES
        return {part: Role.IDOL for part in parts if is_alone or not is_given_name(fold(part))}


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
    chunks = [chunk for chunk in _ASIDE.sub(" ", name).split() if WORD.search(chunk)]
    if len(chunks) == 1 and _HANDLE.fullmatch(chunks[0]):
        return _read_handle(chunks[0], words)
    parsed = _read_personal_name(_DOMAIN.sub(" ", name), words)
    parsed.phrases += map(WORD.findall, _DOMAIN.findall(name))
    return parsed


def halves_of(word: str) -> list[str]:
    """Return the two words of a handle that has no capital to part them: lazy, badger."""
    if not (word.isascii() and word.islower()) or is_given_name(word) or is_in_dictionary(word):
        return []
    cuts = range(_SHORTEST_HALF, min(len(word), _LONGEST_NAME) - _SHORTEST_HALF + 1)
    splits = ([word[:cut], word[cut:]] for cut in cuts)
    return next((halves for halves in splits if all(map(is_english_word, halves))), [])


def _read_handle(handle: str, words: list[str]) -> DisplayName:
    own = WORD.findall(handle.partition("#")[0])
    split = WORD.findall(_CAMEL_HUMP.sub(" ", handle.partition("#")[0]))
    pieces = [word for word in split if word.isalpha()]
    undecorated = [word for word in pieces if len(word) > 2]
    # A handle is also typed with spaces, and without its last letters: kb4471 for kb4471x.
    without_suffix = own[:-1] if len(own) > 2 and own[-2].isdigit() and len(own[-1]) < 3 else []
    phrases = [words, own, split, undecorated, without_suffix]
    return DisplayName(phrases, given=own if len(own) == 1 else [], pieces=pieces)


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
