"""Decides what a word in someone's name means in this argument: its owner, or the thing.

A word seldom has two senses in one argument, so its clear uses settle the unclear ones.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from bot.transcript.anonymise import vocabulary
from bot.transcript.anonymise.dictionary import is_english_word, is_in_dictionary
from bot.transcript.anonymise.directory import Directory, NameEntry, NameReading
from bot.transcript.anonymise.display_names import Role
from bot.transcript.anonymise.message_words import MessageWords
from bot.transcript.anonymise.short_forms import is_given_name
from bot.transcript.anonymise.surroundings import Surroundings
from bot.transcript.anonymise.word_usage import Lexicon, WordUsage

_SHORTEST_SURE_PIECE = 4
_FAMOUS = vocabulary.FAMOUS_SURNAMES | vocabulary.PLACES_AND_BRANDS
_INTRODUCING = frozenset({"am", "as", "im", "is", "its", "m", "me", "s"})  # "call me Walrus"
_HE_OR_SHE = frozenset({"he", "she", "him", "her", "his", "hes", "shes"})


class Sense(Enum):
    NAME = auto()
    NICKNAME = auto()  # a word, but the others call its owner by it
    CAPITALISED = auto()  # a word, unless a capital or the grammar makes it a person
    WORD = auto()  # a word, unless the grammar makes it a person
    SUBJECT = auto()  # what the argument is about, unless it is spoken to


@dataclass(slots=True)
class _Uses:
    by_owner: int = 0  # people seldom speak of themselves by name
    capitalised_by_owner: int = 0
    by_others: int = 0
    # Of the others' uses:
    titled: int = 0  # "Governor Tallow"
    addressed: int = 0  # "come on walrus"
    personal: int = 0  # either of those, or "I agree with Walrus"
    he_or_she: int = 0
    as_noun: int = 0  # "the heron"
    opening: int = 0  # a message, with no verb of its own: "worm try this"

    @property
    def is_form_of_address(self) -> bool:
        if self.opening >= 4 and 4 * self.opening >= 3 * (self.by_others + self.by_owner):
            return True
        return self.addressed > self.by_owner and 3 * self.personal >= self.by_others

    def is_subject(self, fewest: int = 3) -> bool:
        """Return whether it keeps coming up, and seldom as a person would."""
        return self.by_others >= fewest and 3 * (self.personal + self.he_or_she) < self.by_others

    @property
    def is_shared_subject(self) -> bool:
        """Whether its owner keeps using it too, and nobody calls them by it."""
        return self.by_owner > 1 and self.by_others > 0 and not self.addressed


class Senses:
    def __init__(self, directory: Directory, usage: WordUsage, debaters: Collection[str]) -> None:
        self._directory = directory
        self._usage = usage
        # When a whole chat has labels, those who say little are onlookers all the same.
        self._debaters = set(debaters if len(debaters) <= 2 else usage.main_writers(debaters))
        self._senses: dict[tuple[str, Lexicon], Sense] = {}
        self._counted: dict[tuple[str, ...], _Uses] = {}

    def is_debaters(self, owners: Collection[str]) -> bool:
        return not self._debaters.isdisjoint(owners)

    def of(self, reading: NameReading, lexicon: Lexicon) -> Sense:
        if (reading.name, lexicon) not in self._senses:
            self._senses[reading.name, lexicon] = self._decide(reading.name, reading.entry, lexicon)
        return self._senses[reading.name, lexicon]

    def is_subject(self, keys: tuple[str, ...], owners: Collection[str], lexicon: Lexicon) -> bool:
        """Return whether a name of several words, such as ElectricCars, is what they argue over."""
        is_own_name = self.is_debaters(owners) and keys[-1] in self._directory.surnames
        if keys in vocabulary.FAMOUS_PEOPLE:
            return not is_own_name
        if is_given_name(keys[0]) or not all(_is_word(key, lexicon) for key in keys):
            return False
        uses = self._uses(keys, owners)
        return not uses.is_form_of_address and (uses.by_owner > 0 or uses.is_subject())

    def _decide(self, key: str, entry: NameEntry, lexicon: Lexicon) -> Sense:
        if not entry.is_own or (key,) in self._directory.insisted:
            return Sense.NAME
        uses, is_word = self._uses((key,), entry.owners), _is_word(key, lexicon)
        is_name, is_debaters = entry.role is Role.NAME, self.is_debaters(entry.owners)
        is_surname = is_name and key in self._directory.surnames
        is_byword = key in lexicon.non_names  # God, Linux
        is_idol = entry.role is Role.IDOL and not uses.is_form_of_address
        if is_name and is_debaters:
            if uses.titled or (is_surname and key in _FAMOUS and not is_byword):
                return Sense.NICKNAME if is_word else Sense.NAME
            is_another = uses.by_owner or (is_byword and uses.is_subject())
            if key in _FAMOUS and is_another and not is_given_name(key):
                return Sense.SUBJECT
        elif is_idol or (key in _FAMOUS and (is_byword or self._is_borrowed(key))):
            return Sense.SUBJECT
        if is_given_name(key) or (is_name and key in vocabulary.NAME_WORDS["en"]):
            return _sense_of_given_name(key, uses, is_word, is_name, is_debaters)
        if is_name and not (is_word and lexicon.is_english and key.isascii()):
            is_shared = uses.is_shared_subject and (uses.is_subject() or not is_surname)
            is_another = is_shared or (uses.as_noun and uses.is_subject())
            # In some languages people do speak of themselves by name.
            return (
                Sense.SUBJECT if is_another and lexicon.is_english and key.isascii() else Sense.NAME
            )
        if uses.is_form_of_address and (uses.addressed or entry.role is not Role.EPITHET):
            return Sense.NICKNAME if is_word else Sense.NAME
        if uses.by_owner:
            is_passing = is_word and not uses.capitalised_by_owner and (is_name or uses.personal)
            return Sense.CAPITALISED if is_passing else Sense.SUBJECT
        decide = _sense_for_debater if is_debaters else _sense_for_onlooker
        return decide(key, entry.role, uses, lexicon)

    def _is_borrowed(self, key: str) -> bool:
        """Return whether a famous name is not just the user's own, as tom_jackson's is."""
        in_full = [name for name in self._directory.phrases if name[-1] == key]
        if not vocabulary.FAMOUS_PEOPLE.isdisjoint(in_full):
            return True
        is_given = any(map(is_given_name, [key, *(name[0] for name in in_full)]))
        return not (is_given or key in self._directory.surnames)

    def _uses(self, keys: tuple[str, ...], owners: Collection[str]) -> _Uses:
        if keys in self._counted:
            return self._counted[keys]
        uses = self._counted[keys] = _Uses()
        for words, first, author in self._usage.uses_of(keys):
            last = first + len(keys) - 1
            if words.is_joined(first, last) or words.stands_out(last + 1):  # part of a longer name
                continue
            context = Surroundings(words, self._usage.lexicon_for([]), first, last)
            # Debaters talk to each other, so for them a comma is enough.
            is_addressed = context.is_called() or (
                (author in owners or self.is_debaters(owners)) and context.is_addressed()
            )
            if author not in owners:
                uses.by_others += 1
                uses.titled += context.has_title()
                uses.addressed += is_addressed
                uses.personal += is_addressed or context.suits_only_a_person()
                uses.opening += first == 0 and words.after(last) not in vocabulary.OTHER_VERBS
                uses.as_noun += context.has_determiner() and words.is_lower(first)
                uses.he_or_she += _is_called_he_or_she(words, last)
            elif not (is_addressed or _is_introduction(words, first, last)):
                uses.by_owner += 1
                uses.capitalised_by_owner += words.is_capitalised(first)
        return uses


def _sense_of_given_name(
    key: str, uses: _Uses, is_word: bool, is_name: bool, is_debaters: bool
) -> Sense:
    if not is_word:  # Bernie2020
        is_another = uses.is_shared_subject or (uses.by_owner and uses.is_subject())
        return Sense.SUBJECT if is_another and not is_name else Sense.NAME
    if is_debaters or uses.addressed or uses.he_or_she or key in vocabulary.NO_BARE_SUBJECTS:
        return Sense.NAME
    return Sense.CAPITALISED if uses.by_others > 1 else Sense.NAME  # an onlooker called Faith


def _sense_for_debater(key: str, role: Role, uses: _Uses, lexicon: Lexicon) -> Sense:
    """Lean towards the person: a debater would have used the word too, if it were the subject."""
    is_word = _is_word(key, lexicon)
    if is_word and uses.as_noun:
        return Sense.CAPITALISED
    # What seems an epithet may be only an unlisted given name: Oluwaseun James.
    if role is Role.NAME or (role is Role.EPITHET and not is_word):
        return Sense.NAME
    if is_in_dictionary(key) and uses.is_subject(fewest=3 if role is Role.EPITHET else 5):
        return Sense.SUBJECT
    is_rare = lexicon.is_english and key not in lexicon.words and len(key) >= _SHORTEST_SURE_PIECE
    return Sense.NICKNAME if is_rare and role is Role.PIECE else Sense.CAPITALISED


def _sense_for_onlooker(key: str, role: Role, uses: _Uses, lexicon: Lexicon) -> Sense:
    """Lean towards the word: most talk is not about the onlookers."""
    if key in lexicon.non_names or uses.is_subject(fewest=2 if role is Role.EPITHET else 3):
        is_known = role is Role.EPITHET or _is_word(key, lexicon) or is_in_dictionary(key)
        return Sense.SUBJECT if is_known else Sense.CAPITALISED
    if role is not Role.PIECE and uses.he_or_she:
        return Sense.NAME
    if _is_word(key, lexicon):
        is_thing = role is Role.EPITHET or is_english_word(key.title())  # Python
        return Sense.WORD if is_thing else Sense.CAPITALISED
    may_be_word = not lexicon.is_english or len(key) < _SHORTEST_SURE_PIECE or is_in_dictionary(key)
    is_unsure = role is Role.EPITHET or (role is Role.PIECE and may_be_word)
    return Sense.CAPITALISED if is_unsure else Sense.NAME


def _is_introduction(words: MessageWords, first: int, last: int) -> bool:
    """Return whether the owner gives their name, or pastes a line that carries it."""
    is_pasted = words.gap_before(first).endswith(("<", "@"))
    return is_pasted or words.key(first - 1) in _INTRODUCING or words.after(last) == "here"


def _is_called_he_or_she(words: MessageWords, last: int) -> bool:
    """Return whether such a pronoun follows before the next capital."""
    for at in range(last + 1, words.count):
        if words.keys[at] in _HE_OR_SHE:
            return True
        if words.is_capitalised(at) and words.keys[at] != "i":
            break
    return False


def _is_word(key: str, lexicon: Lexicon) -> bool:
    return key in lexicon.words or (lexicon.is_english and is_english_word(key))
