"""Finds people's names in scripts that put spaces between words."""

from typing import NamedTuple

from bot.transcript.anonymise.citations import is_cited
from bot.transcript.anonymise.context import Context
from bot.transcript.anonymise.directory import Directory, Need, Reading
from bot.transcript.anonymise.short_forms import is_given_name
from bot.transcript.anonymise.span import Span
from bot.transcript.anonymise.spelling import fold, offset_in, with_accents
from bot.transcript.anonymise.usage import Lexicon, Usage
from bot.transcript.anonymise.vocabulary.grammar import PARTICLES, TITLES
from bot.transcript.anonymise.words import APOSTROPHES, WORD, Words

_BETWEEN_PARTS = frozenset({" ", "\u00a0", "  ", "-", "‐", "‑", "_", ".", "", "+"})
_CONTRACTIONS = frozenset({"s", "t", "d", "m", "ll", "re", "ve"})
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_LONGEST_GAP = 6
_MOST_PARTS = 6


class _Match(NamedTuple):
    first: int
    last: int
    owners: frozenset[str]
    opening: Reading | None = None  # None for a display name typed whole
    closing: Reading | None = None


class NameFinder:
    def __init__(self, directory: Directory, usage: Usage) -> None:
        self._directory = directory
        self._usage = usage

    def may_start_in(self, text: str) -> bool:
        return any(map(self._may_start_at, map(fold, WORD.findall(text))))

    def find(self, text: str, author: str | None) -> list[Span]:
        words = Words(text)
        starts = [at for at, key in enumerate(words.keys) if self._may_start_at(key)]
        if not starts:
            return []
        search = _Search(words, self._lexicon(words, starts), self._directory, self._usage, author)
        spans = []
        resume = 0
        for at in starts:
            if at >= resume and (match := search.name_at(at)):
                spans.append(search.span(match, resume))
                resume = match.last + 1
        return spans

    def leading_name(self, text: str) -> Span | None:
        """The name that the text opens with, for when an @ has settled that it is one."""
        words = Words(text)
        if not words.count or text[: words.start(0)].strip("~_ \u202f"):
            return None
        search = _Search(words, self._lexicon(words, [0]), self._directory, self._usage, None)
        match = search.longest_match(0)
        return search.span(match, 0) if match else None

    def _may_start_at(self, key: str) -> bool:
        return bool(self._directory.readings(key)) or key in self._directory.phrase_lengths

    def _lexicon(self, words: Words, starts: list[int]) -> Lexicon:
        # Dan and Ben are small words in some languages, but as names they are evidence of none.
        names = {words.keys[at] for at in starts if is_given_name(words.keys[at])}
        return self._usage.lexicon_for([key for key in words.keys if key not in names])


class _Search:
    """The search of one message."""

    def __init__(
        self, words: Words, lexicon: Lexicon, directory: Directory, usage: Usage, author: str | None
    ) -> None:
        self._words = words
        self._lexicon = lexicon
        self._directory = directory
        self._usage = usage
        self._author = author

    def name_at(self, at: int) -> _Match | None:
        match = self.longest_match(at)
        if match and match.last > at and self._is_full_name(match):
            return match
        reading = self._reading(at)
        if reading and self._is_lone_name(at, reading):
            return _Match(at, at, frozenset(reading.entry.owners), reading, reading)
        return None

    def longest_match(self, at: int) -> _Match | None:
        match = self._display_name(at)
        if match is None and (reading := self._reading(at)):
            match = _Match(at, at, frozenset(reading.entry.owners), reading, reading)
        while match and match.last - at < _MOST_PARTS and (longer := self._extended(match)):
            match = longer
        return match

    def span(self, match: _Match, earliest: int) -> Span:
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
        addressed = is_shared and Context(words, self._lexicon, first, last).is_addressed()
        return Span(start, end, match.owners, addressed=addressed)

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

    def _display_name(self, at: int) -> _Match | None:
        words = self._words
        for length in sorted(self._directory.phrase_lengths.get(words.keys[at], ()), reverse=True):
            last = at + length - 1
            owners = self._directory.phrases.get(tuple(words.keys[at : last + 1]))
            inner = range(at + 1, last + 1)
            if owners and last < words.count and all(self._joins(at, part) for part in inner):
                return _Match(at, last, frozenset(owners))
        return None

    def _joins(self, first: int, at: int) -> bool:
        """Whether the gap before a word can lie inside a display name, as in "Dr. X"."""
        gap = self._words.gap_before(at)
        if len(gap) > _LONGEST_GAP or any(mark in gap for mark in "\n\0!?;"):
            return False
        if "," in gap:
            return at == first + 1 and self._words.keys[first] in self._directory.surnames
        before = self._words.keys[at - 1]
        return ". " not in gap or len(before) == 1 or before in TITLES

    def _extended(self, match: _Match) -> _Match | None:
        """The match with one more part of the same person's name, across any van or de."""
        words, at = self._words, match.last + 1
        while at < words.count and at - match.last <= 3 and words.gap_before(at) in _BETWEEN_PARTS:
            reading = self._reading(at)
            if reading and self._continues(match, at, reading):
                owners = match.owners.intersection(reading.entry.owners)
                return match._replace(last=at, owners=owners, closing=reading)
            if words.keys[at] not in PARTICLES:
                break
            at += 1
        return None

    def _continues(self, match: _Match, at: int, reading: Reading) -> bool:
        words, key = self._words, self._words.keys[at]
        if match.owners.isdisjoint(reading.entry.owners) or reading.kept_before:
            return False
        if reading.entry.need is Need.ADDRESS or key in words.keys[match.first : at]:
            return False
        if key not in self._lexicon.words:
            return reading.entry.is_own or reading.entry.need is Need.NOTHING
        # Not the verb in "Ferrante will lose".
        return reading.entry.is_own and (
            words.is_capitalised(at) or (key in self._directory.surnames and key != "will")
        )

    def _reading(self, at: int) -> Reading | None:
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

    def _is_full_name(self, match: _Match) -> bool:
        """Several words of one person's name in a row are seldom chance, unless all are common."""
        words, lexicon = self._words, self._lexicon
        places = range(match.first, match.last + 1)
        keys = words.keys[match.first : match.last + 1]
        context = Context(words, lexicon, match.first, match.last)
        if match.opening is not None:
            if is_cited(Context(words, lexicon, match.first, match.first), self._directory) and (
                not match.opening.entry.is_own
            ):
                return False
            # Not the verb in "will Ferrante agree?".
            is_verb = keys[0] in lexicon.words and words.is_lower(match.first)
            return not (is_verb and words.is_capitalised(match.last))
        is_handle = all(words.gap_before(at) in ("_", "", ".", "#") for at in places[1:])
        if is_handle or any(key.isdigit() or len(key) == 1 for key in keys[1:]):
            return True
        if any(key not in lexicon.words and key in self._directory.surnames for key in keys):
            return True
        if keys[0] not in lexicon.non_names and not context.has_determiner():
            return True
        is_capitalised = not any(map(words.is_lower, places)) and not words.is_title_case
        return is_capitalised or context.suggests_a_person(is_the_writer=False)

    def _is_lone_name(self, at: int, reading: Reading) -> bool:
        words, lexicon = self._words, self._lexicon
        key = words.keys[at]
        context = Context(words, lexicon, at, at)
        if key in lexicon.small_words or len(key) == 1:
            is_name = context.is_plainly_addressed() or (
                len(key) > 2 and is_given_name(key) and words.stands_out(at)
            )
        elif (need := self._need(context, reading)) is Need.NOTHING:
            is_name = True
        elif need is Need.ADDRESS:
            is_name = self._is_called(context)
        else:
            is_the_writer = reading.entry.owners == {self._author}
            is_name = context.suggests_a_person(is_the_writer=is_the_writer) or (
                not is_the_writer and self._opens_foreign_sentence(at, reading)
            )
        return is_name and not is_cited(context, self._directory)

    def _is_called(self, context: Context) -> bool:
        words, at = self._words, context.first
        if words.count == 1 or words.keys[at] in self._lexicon.words:
            return False
        return context.is_addressed() and (len(words.keys[at]) > 3 or words.is_capitalised(at))

    def _opens_foreign_sentence(self, at: int, reading: Reading) -> bool:
        """Only English grammar is known here. Elsewhere a capital decides, as a leak is worse."""
        words, lexicon = self._words, self._lexicon
        is_foreign = not lexicon.is_english or not words.keys[at].isascii()
        is_sure = reading.entry.need is Need.NOTHING and words.keys[at] not in lexicon.non_names
        return is_foreign and is_sure and words.is_capitalised(at)

    def _need(self, context: Context, reading: Reading) -> Need:
        words, lexicon, at = self._words, self._lexicon, context.first
        key, entry = words.keys[at], reading.entry
        is_ordinary = key in lexicon.words or reading.name in lexicon.words
        if is_ordinary or self._usage.is_noun(key):
            return max(entry.need, Need.HINT)
        if not words.is_capitalised(at) and self._may_be_unlisted_word(context, reading):
            return max(entry.need, Need.HINT)
        if entry.need is Need.HINT and words.is_capitalised(at) and is_given_name(key):
            return Need.NOTHING
        return entry.need

    def _may_be_unlisted_word(self, context: Context, reading: Reading) -> bool:
        words, lexicon = self._words, self._lexicon
        key, typed = words.keys[context.first], with_accents(words.typed[context.first])
        if len(key) < 3 or "vi" in lexicon.languages:
            return True
        if not key.isascii():
            return False
        if reading.name != key:
            is_possessive = lexicon.is_english and not reading.language
            return len(reading.name) < 4 and not (is_possessive and is_given_name(reading.name))
        if not reading.entry.is_own:
            return not lexicon.is_english and len(key) < 5
        has_other_accents = not typed.isascii() and typed not in reading.entry.spellings
        if has_other_accents and len(key) < 5 and words.is_lower(context.first):
            return True
        is_own_surname = key in self._directory.surnames and reading.entry.owners == {self._author}
        return (context.has_determiner() or is_own_surname) and not is_given_name(key)
