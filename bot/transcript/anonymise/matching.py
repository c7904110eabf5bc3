"""Matches runs of words against people's names, leaving aside whether a name is meant."""

import re
from typing import NamedTuple

from bot.transcript.anonymise.directory import Directory, NameReading, Need
from bot.transcript.anonymise.message_words import APOSTROPHES, MessageWords, Redaction
from bot.transcript.anonymise.spelling import offset_in
from bot.transcript.anonymise.surroundings import Surroundings
from bot.transcript.anonymise.vocabulary import MODALS, PARTICLES, TITLES
from bot.transcript.anonymise.word_usage import Lexicon

_BETWEEN_PARTS = frozenset({" ", "\u00a0", "  ", "-", "‐", "‑", "_", ".", "", "+"})
_CONTRACTIONS = frozenset({"s", "t", "d", "m", "ll", "re", "ve"})
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_PATRONYMIC = re.compile(r"..(?:[ое]вич(?:[ауе]|ем)?|[оеі]вн(?:[аыеуі]|ои|ою))$")
_LONGEST_GAP = 6
_MOST_PARTS = 6


class NameMatch(NamedTuple):
    first: int
    last: int
    owners: frozenset[str]
    opening: NameReading | None = None  # None for a display name typed whole
    closing: NameReading | None = None


class Matcher:
    def __init__(self, words: MessageWords, lexicon: Lexicon, directory: Directory) -> None:
        self._words = words
        self._lexicon = lexicon
        self._directory = directory

    def longest_match(self, at: int) -> NameMatch | None:
        match = self._display_name(at) or self.lone_match(at)
        while match and match.last - at < _MOST_PARTS and (longer := self._extended(match)):
            match = longer
        return match

    def lone_match(self, at: int) -> NameMatch | None:
        reading = self._reading(at)
        return (
            NameMatch(at, at, frozenset(reading.entry.owners), reading, reading)
            if reading
            else None
        )

    def span(self, match: NameMatch, earliest: int) -> Redaction:
        words, first, last = self._words, match.first, match.last
        start, end = words.start(first), words.end(last)
        if match.opening and match.opening.kept_before:
            start += offset_in(words.typed[first], match.opening.kept_before)
        elif first > earliest and self._is_initial_of(first - 1, first):
            start = words.start(first - 1)
        if match.closing and match.closing.kept_after:
            name_length = len(words.keys[last]) - match.closing.kept_after
            end = words.start(last) + offset_in(words.typed[last], name_length)
        for opener, closer in _CLOSERS.items():
            if (
                last > first
                and opener in words.text[start:end]
                and words.text[end : end + 1] == closer
            ):
                end += 1
        is_shared = len(match.owners) > 1
        addressed = is_shared and Surroundings(words, self._lexicon, first, last).is_addressed()
        return Redaction(start, end, match.owners, addressed=addressed)

    def _is_initial_of(self, initial: int, surname: int) -> bool:
        words = self._words
        return (
            len(words.keys[initial]) == 1
            and words.typed[initial].isupper()
            and words.keys[initial] != "i"
            and words.gap_before(surname) in (".", ". ")
            and words.keys[surname] in self._directory.surnames
            and (words.opens_clause(initial) or words.before(initial) in self._lexicon.small_words)
        )

    def _display_name(self, at: int) -> NameMatch | None:
        words = self._words
        for length in sorted(self._directory.phrase_lengths.get(words.keys[at], ()), reverse=True):
            last = at + length - 1
            owners = self._directory.phrases.get(tuple(words.keys[at : last + 1]))
            inner = range(at + 1, last + 1)
            if owners and last < words.count and all(self._joins(at, part) for part in inner):
                return NameMatch(at, last, frozenset(owners))
        return None

    def _joins(self, first: int, at: int) -> bool:
        """Return whether the gap before a word can lie inside a display name, as in "Dr. X"."""
        gap = self._words.gap_before(at)
        if len(gap) > _LONGEST_GAP or any(mark in gap for mark in "\n\0!?;"):
            return False
        if "," in gap:
            return at == first + 1 and self._words.keys[first] in self._directory.surnames
        before = self._words.keys[at - 1]
        return ". " not in gap or len(before) == 1 or before in TITLES

    def _extended(self, match: NameMatch) -> NameMatch | None:
        """Return the match with one more part of the same person's name, across any van or de."""
        words, at = self._words, match.last + 1
        while at < words.count and at - match.last <= 3 and words.gap_before(at) in _BETWEEN_PARTS:
            reading = self._reading(at)
            if reading and self._continues(match, at, reading):
                owners = match.owners.intersection(reading.entry.owners)
                return match._replace(last=at, owners=owners, closing=reading)
            if _PATRONYMIC.search(words.keys[at]):
                return match._replace(last=at, closing=None)
            is_middle_name = at == match.last + 1 and self._is_middle_name(at)
            if words.keys[at] not in PARTICLES and not is_middle_name:
                break
            at += 1
        return None

    def _is_middle_name(self, at: int) -> bool:
        words = self._words
        return (
            words.stands_out(at)
            and words.keys[at] not in self._lexicon.non_names
            and words.after(at) in self._directory.surnames
            and words.is_capitalised(at + 1)
            and self._reading(at) is None
        )

    def _continues(self, match: NameMatch, at: int, reading: NameReading) -> bool:
        words, key = self._words, self._words.keys[at]
        if match.owners.isdisjoint(reading.entry.owners) or reading.kept_before:
            return False
        if reading.entry.need is Need.ADDRESS or key in words.keys[match.first : at]:
            return False
        if key not in self._lexicon.words:
            return reading.entry.is_own or reading.entry.need is Need.NOTHING
        # Not the verb in "Ferrante will lose".
        return reading.entry.is_own and (
            words.is_capitalised(at) or (key in self._directory.surnames and key not in MODALS)
        )

    def _reading(self, at: int) -> NameReading | None:
        words, languages = self._words, self._lexicon.languages
        key = words.keys[at]
        is_clipped = key in _CONTRACTIONS and words.gap_before(at) in APOSTROPHES and at > 0
        is_negated = key.endswith("n") and words.contraction(at) == "t"
        if is_clipped or is_negated:
            return None
        for reading in self._directory.readings(key):
            is_as_given = reading.entry.is_own and reading.name == key
            if not is_as_given and key in self._lexicon.non_names:
                continue
            if not reading.language or reading.language in languages:
                return reading
            if not languages and not words.is_lower(at) and key not in self._lexicon.words:
                return reading
        return None
