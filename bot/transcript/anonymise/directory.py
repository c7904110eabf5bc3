"""Everyone's names, indexed so that the cost of a word does not depend on the size of the chat."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from bot.transcript.anonymise import short_forms
from bot.transcript.anonymise.display_names import Role, halves_of, read_display_name
from bot.transcript.anonymise.inflection import ANY_LANGUAGE, inflections_of
from bot.transcript.anonymise.message_words import WORD
from bot.transcript.anonymise.spelling import (
    fold,
    in_other_scripts,
    keys_of,
    unstretched,
    with_accents,
)

_LONGEST_WORD = 80
_SHORTEST_JOINED_NAME = 5


class Need(IntEnum):
    """What the context has to show before a word is taken for a name."""

    NOTHING = 0
    HINT = 1  # a capital in mid-sentence, or grammar that suits a person
    ADDRESS = 2  # that the writer is speaking to someone


@dataclass(slots=True)
class NameEntry:
    need: Need
    role: Role
    owners: set[str] = field(default_factory=set)
    spellings: set[str] = field(default_factory=set)

    @property
    def is_own(self) -> bool:
        return self.role is not Role.GUESS


class NameReading(NamedTuple):
    """One way to take a word as someone's name."""

    name: str
    entry: NameEntry
    language: str = ANY_LANGUAGE
    kept_before: int = 0
    kept_after: int = 0


class Directory:
    def __init__(self) -> None:
        self._entries: dict[str, NameEntry] = {}
        self._readings: dict[str, tuple[NameReading, ...]] = {}
        self.phrases: dict[tuple[str, ...], set[str]] = {}
        self.phrase_lengths: dict[str, set[int]] = {}  # by first word
        self.surnames: set[str] = set()
        self.insisted: set[tuple[str, ...]] = set()

    def add(self, owner: str, name: str, *, in_crowd: bool = False) -> None:
        """Index a person's name and its variants.

        A crowd's names cover half the dictionary, so they are less sure and bring no nicknames.
        """
        parsed = read_display_name(name)
        for phrase in parsed.phrases:
            self._add_phrase(owner, tuple(map(fold, phrase)))
        # A broadcast's transcript has only surnames, in capitals.
        self.surnames.update(map(fold, parsed.family or filter(str.isupper, parsed.given)))
        for word, role in parsed.roles().items():
            if not in_crowd:
                self._add_with_variants(owner, word, role, is_first=word in parsed.given)
            elif word in parsed.given or word in parsed.family:
                self._enter(owner, keys_of(word), Need.NOTHING, min(role, Role.PIECE))
        if in_crowd:
            return
        halves = halves_of(name.rstrip("0123456789_"))
        self._add_phrase(owner, tuple(halves))
        self._enter(owner, halves, Need.NOTHING, Role.PIECE)
        for key in map(fold, parsed.asides):
            self._enter(owner, [key], Need.HINT if short_forms.is_given_name(key) else Need.ADDRESS)
        if parsed.given and parsed.family:
            self._add_likely_handles(owner, fold(parsed.given[0]), fold(parsed.family[-1]))

    def insist_on(self, name: str) -> None:
        """Mark a name that the user asked to hide, so that doubt is settled against keeping it."""
        self.insisted.add(tuple(map(fold, WORD.findall(name))))

    def readings(self, key: str) -> tuple[NameReading, ...]:
        """Return the ways to take a word as a name, the likeliest first."""
        if key not in self._readings:
            self._readings[key] = self._read(key) if len(key) <= _LONGEST_WORD else ()
        return self._readings[key]

    def _read(self, key: str) -> tuple[NameReading, ...]:
        entries = self._entries
        found = [
            NameReading(name, entries[name]) for name in (key, *unstretched(key)) if name in entries
        ]
        found += [
            NameReading(name, entries[name], language, kept_before, kept_after)
            for name, language, kept_before, kept_after in inflections_of(key)
            if name in entries and self._inflects(entries[name], name)
        ]
        return tuple(sorted(found, key=lambda reading: not reading.entry.is_own))

    @staticmethod
    def _inflects(entry: NameEntry, name: str) -> bool:
        """Return whether the name may be matched with an ending.

        A guessed name with a guessed ending would match almost anything.
        """
        return entry.is_own or entry.need is Need.NOTHING or short_forms.is_given_name(name)

    def _add_phrase(self, owner: str, keys: tuple[str, ...]) -> None:
        if len(keys) < 2:
            return
        self.phrases.setdefault(keys, set()).add(owner)
        self.phrase_lengths.setdefault(keys[0], set()).add(len(keys))
        if len(joined := "".join(keys)) >= _SHORTEST_JOINED_NAME:
            self._enter(owner, [joined], Need.NOTHING, Role.NAME)

    def _add_with_variants(self, owner: str, word: str, role: Role, *, is_first: bool) -> None:
        key = fold(word)
        self._enter(owner, keys_of(word), Need.NOTHING, role, spelling=word)
        is_given = short_forms.is_given_name(key)
        if is_given or role in (Role.NAME, Role.EPITHET):
            self._enter(owner, in_other_scripts(key), Need.NOTHING)
            if is_given or is_first:
                self._add_short_forms(owner, key)

    def _add_short_forms(self, owner: str, key: str) -> None:
        pet_forms = short_forms.pet_forms(key)
        self._enter(owner, pet_forms, Need.NOTHING)
        self._enter(owner, short_forms.full_forms(key) | short_forms.sibling_forms(key), Need.HINT)
        self._enter(owner, short_forms.coinages(key), Need.ADDRESS)
        for prefix in short_forms.prefixes(key):
            is_sure = len(prefix) > 3 and short_forms.is_given_name(prefix)
            self._enter(owner, [prefix], Need.NOTHING if is_sure else Need.HINT)
        # Russian calls Саша "Саш".
        bare = (name[:-1] for name in (key, *pet_forms) if name.endswith(("а", "я")))
        self._enter(owner, bare, Need.HINT)

    def _add_likely_handles(self, owner: str, given: str, family: str) -> None:
        self._enter(owner, [given + family, family + given], Need.NOTHING)
        if len(family) > _SHORTEST_JOINED_NAME:
            self._enter(owner, [given[0] + family], Need.NOTHING)

    def _enter(
        self,
        owner: str,
        keys: Iterable[str],
        need: Need,
        role: Role = Role.GUESS,
        *,
        spelling: str = "",
    ) -> None:
        """Index these keys as the owner's.

        A name outranks a nickname, and a sure nickname a guess, in whatever order they come.
        """
        for key in keys:
            entry = self._entries.get(key)
            is_surer = entry is not None and not entry.is_own and need < entry.need
            if entry is None or is_surer or (role and not entry.is_own):
                entry = self._entries[key] = NameEntry(need, role)
            if role or (not entry.is_own and need is entry.need):
                entry.role = max(entry.role, role)
                entry.need = min(entry.need, need)
                entry.owners.add(owner)
                if spelling:
                    entry.spellings.add(with_accents(spelling))
