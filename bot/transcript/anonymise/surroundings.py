"""Reads the words around an ambiguous one: "come on will, thats wrong" but "I will"."""

import re
from dataclasses import dataclass

from bot.transcript.anonymise import vocabulary
from bot.transcript.anonymise.message_words import MessageWords
from bot.transcript.anonymise.word_usage import Lexicon

_INFLECTED_VERB = re.compile(r"[^su]s$|[^e]ed$")  # not pass, focus or need
_LIST_WORDS = frozenset({"and", "or", "und", "et", "y", "и", "или"})
_TAKE_A_CLAUSE = frozenset({"hope", "grant", "trust", "wish", "judge"})  # "hope you're well"
_SURE_TITLES = vocabulary.TITLES - {"don", "pan", "coach", "miss"}
_SECOND_PERSON = frozenset({"you", "your", "youre", "u", "ur"})
_OPEN_A_REPLY = _SECOND_PERSON | {
    "i",
    "im",
    "but",
    "what",
    "how",
    "why",
    "ok",
    "thanks",
    "yes",
    "no",
}
_AFTER_A_MODAL = frozenset({"be", "have", "do", "not", "never", "also", "just", "come"})
_AFTER_YOU = vocabulary.FINITE_VERBS.union(
    vocabulary.OTHER_VERBS, vocabulary.PERSONAL_VERBS, vocabulary.ADVERBS, {"have", "know", "keep"}
)


@dataclass(slots=True)
class Surroundings:
    """The surroundings of the words from `first` to `last`, which may be a name."""

    words: MessageWords
    lexicon: Lexicon
    first: int
    last: int

    def has_determiner(self) -> bool:
        before = self.words.before(self.first)
        if "de" in self.lexicon.languages and before in vocabulary.GERMAN_DETERMINERS:
            return True
        return self.lexicon.is_english and before in vocabulary.DETERMINERS

    def has_title(self) -> bool:
        """Return whether it is "Mr. White" or "Mayor White", and not "the mayor will"."""
        words, first = self.words, self.first
        title, gap = words.key(first - 1), words.gap_before(first)
        if not (gap == " " or (gap == ". " and len(title) < 5)):
            return False
        if title not in _SURE_TITLES:
            is_rank = title in vocabulary.RANKS
            return is_rank and words.is_capitalised(first - 1) and words.is_capitalised(first)
        is_noun = words.before(first - 1) in vocabulary.DETERMINERS
        return not (words.is_lower(first) and (is_noun or words.key(first) in vocabulary.MODALS))

    def is_spoken_to(self) -> bool:
        """Return whether it is addressed by more than commas, which set off a subject as well."""
        words, last = self.words, self.last
        is_closing = last == words.count - 1 and "," in words.gap_before(self.first)
        near = words.keys if is_closing else [words.key(last + 1)]
        return self.is_addressed() and not _SECOND_PERSON.isdisjoint(near)

    def is_called(self) -> bool:
        """Return whether it is greeted or opens a reply, unlike "Bitcoin, for one, is rigged"."""
        words, following = self.words, self.last + 1
        if self.first > 0:
            return self.is_addressed() and (self._is_greeted() or self.is_spoken_to())
        if words.key(following) in _OPEN_A_REPLY and not words.opens_sentence(following):
            return True
        is_aside = any("," in words.gap_before(following + ahead) for ahead in (1, 2, 3))
        mark = words.gap_before(following).strip()[:1]
        return mark == ":" or (mark == "," and not is_aside) or self.is_spoken_to()

    def is_tacked_on(self) -> bool:
        """Return whether it ends a message that could have ended without it: "no sabes lu"."""
        before = self.words.before(self.first)
        is_last = self.last == self.words.count - 1
        return is_last and bool(before) and before not in self.lexicon.small_words

    def suits_only_a_person(self) -> bool:
        """Return whether it has a title, says, thinks or is agreed with, as things do not."""
        words = self.words
        verb = words.after(self.last + (words.after(self.last) in vocabulary.ADVERBS))
        return not self.has_determiner() and (
            self.has_title()
            or verb in vocabulary.PERSONAL_VERBS
            or self._is_judged()
            or self._is_object()
        )

    def is_addressed(self) -> bool:
        words, first = self.words, self.first
        if words.before(first) in vocabulary.VOCATIVE_PARTICLES:
            return True
        remark_follows = self._remark_follows()
        if not (remark_follows or words.closes_clause(self.last)):
            return False
        if self._is_greeted():
            # "No hope." is a sentence of its own.
            goes_on = remark_follows or "," in words.gap_before(self.last + 1)
            return words.before(first) != "no" or goes_on or words.stands_out(first)
        if words.opens_clause(first):
            return not self._is_in_a_list()
        return self._ends_a_remark()

    def is_plainly_addressed(self) -> bool:
        """Return whether a name such as A or So is addressed, by more than the commas around it."""
        words, last = self.words, self.last
        if not words.is_capitalised(self.first):
            return False
        if words.after(last) in vocabulary.PERSONAL_VERBS and words.stands_out(self.first):
            return words.opens_clause(self.first) or words.before(self.first) in vocabulary.LINKERS
        is_set_off = words.opens_clause(self.first) and not words.opens_sentence(self.first)
        if len(words.key(last)) == 1:
            spoken_to = words.key(last + 1) in ("you", "your") and words.opens_clause(self.first)
            return words.closes_clause(last) and (self._is_greeted() or spoken_to)
        return words.closes_clause(last) and (self._is_greeted() or is_set_off)

    def is_plainly_named(self) -> bool:
        """Return whether a word such as Can or Le is a name, by more than opening a sentence."""
        words, first = self.words, self.first
        if words.stands_out(first):
            return not self.has_determiner() and not self._continues_a_title()
        if not words.is_capitalised(first) or words.key(first) not in vocabulary.NO_BARE_SUBJECTS:
            return False
        return self._is_subject()

    def suggests_a_person(self, *, is_the_writer: bool) -> bool:
        words, first = self.words, self.first
        if self.has_title():
            return True
        if self.has_determiner():
            return False
        if words.stands_out(first):
            return not self._continues_a_title()
        if self.is_addressed():
            return True
        # People seldom speak of themselves by name, so in their mouth it is the word.
        if is_the_writer:
            return False
        return self._is_subject() or self._is_object()

    def _continues_a_title(self) -> bool:
        """Return whether it is a later word of a title, as in "Clean Air Bill" or "God's Will"."""
        words, first = self.words, self.first
        before = words.before(first)
        if before == "s" and words.contraction(first - 2):
            return words.key(first - 2) == "god"
        is_plain = before in self.lexicon.small_words or before in vocabulary.TITLES
        return bool(before) and not is_plain and words.stands_out(first - 1)

    def _is_greeted(self) -> bool:
        words, first = self.words, self.first
        before = words.before(first)
        if before and (words.key(first - 2), before) in vocabulary.GREETING_PAIRS:
            return True
        opens = words.opens_clause(first - 1) or words.key(first - 2) in vocabulary.GREETINGS
        return before in vocabulary.GREETINGS and (opens or before in ("thanks", "sorry", "lol"))

    def _remark_follows(self) -> bool:
        words, last = self.words, self.last
        following = words.after(last)
        if not following or words.key(last) in _TAKE_A_CLAUSE:
            return False
        if following in vocabulary.REMARK_OPENINGS:
            return following != "stop" or words.key(last) not in vocabulary.MODALS
        if following in vocabulary.QUESTION_WORDS:
            return words.after(last + 1) in vocabulary.AUXILIARIES
        # "rose you had it", but "will you have it"
        is_told = following == "you" and words.key(last) not in vocabulary.MODALS
        verbs = _AFTER_YOU if is_told else vocabulary.FINITE_VERBS
        return following in vocabulary.PRONOUNS and (
            bool(words.contraction(last + 1)) or words.after(last + 1) in verbs
        )

    def _ends_a_remark(self) -> bool:
        before, earlier = self.words.before(self.first), self.words.key(self.first - 2)
        if before == "you":
            return earlier in ("with", "to") and self.words.key(self.last) not in vocabulary.MODALS
        return before in vocabulary.REMARK_ENDINGS and (
            earlier not in vocabulary.DETERMINERS or before == "point"
        )

    def _is_in_a_list(self) -> bool:
        """Return whether commas set it off only as an item of a list: "faith, hope and love"."""
        words, first, last = self.words, self.first, self.last
        small = self.lexicon.small_words
        comma_before = "," in words.gap_before(first)
        if "," not in words.gap_before(last + 1):
            lone_item = words.opens_clause(first - 1) and "," in words.gap_before(first - 1)
            return comma_before and lone_item and words.key(first - 1) not in small
        if words.stands_out(last + 1):  # a list of people: "Rose, Ana and I"
            return False
        following = words.key(last + 1)
        if following in _LIST_WORDS:
            return (
                comma_before
                and words.key(first - 1) not in small
                and (words.closes_clause(last + 2) or words.key(last + 2) not in small)
            )
        is_item = words.closes_clause(last + 1) or words.after(last + 1) in _LIST_WORDS
        is_remark = (
            following in vocabulary.REMARK_ENDINGS or following in vocabulary.REMARK_OPENINGS
        )
        return is_item and not is_remark and following not in small

    def _is_subject(self) -> bool:
        words, first, last = self.words, self.first, self.last
        before, verb = words.before(first), words.after(last)
        is_possessive = words.contraction(last) == "s"
        if is_possessive and before in self.lexicon.small_words and before != "this":
            return before != "that" or words.key(last) in vocabulary.MODALS
        if not (
            words.opens_clause(first) or words.opens_sentence(first) or before in vocabulary.LINKERS
        ):
            return verb in vocabulary.PERSONAL_VERBS and not self.lexicon.is_english
        if is_possessive or verb in vocabulary.PERSONAL_VERBS:
            return True
        if verb == "and":
            is_paired = words.is_capitalised(first) and words.stands_out(last + 2)
            return is_paired or words.after(last + 1) in ("i", "me")
        return self._has_a_persons_predicate(verb)

    def _has_a_persons_predicate(self, verb: str) -> bool:
        words, last = self.words, self.last
        if self._is_judged():
            return True
        if words.key(last) in vocabulary.NO_BARE_SUBJECTS and verb in vocabulary.OTHER_VERBS:
            return True
        if verb in vocabulary.ADVERBS and words.key(last) not in vocabulary.MODALS:
            return (
                words.is_capitalised(self.first) or words.key(last) in vocabulary.NO_BARE_SUBJECTS
            )
        if verb in vocabulary.ADVERBS:  # "Will just left", but "Will just go"
            verb = words.after(last + 1)
            is_inflected = _INFLECTED_VERB.search(verb) and words.is_capitalised(self.first)
            return (
                bool(is_inflected)
                or verb in vocabulary.PERSONAL_VERBS
                or verb in vocabulary.OTHER_VERBS
            )
        return words.is_capitalised(self.first) and (
            verb in vocabulary.OTHER_VERBS or self._takes_an_object(verb)
        )

    def _takes_an_object(self, verb: str) -> bool:
        """Return whether an object follows, as in "Will cited Hume" but not "Will prices fall"."""
        words, after_verb = self.words, self.last + 2
        if verb.endswith("ed") and words.key(after_verb) != "people":  # "Will retired people pay"
            return words.key(after_verb) in self.lexicon.small_words or words.stands_out(after_verb)
        is_inflected = _INFLECTED_VERB.search(verb) and verb not in self.lexicon.small_words
        return bool(is_inflected) and words.after(self.last + 1) in vocabulary.DETERMINERS

    def _is_judged(self) -> bool:
        """Return whether a judgement follows: "is wrong", "is just wrong", "has a point"."""
        verb = self.words.after(self.last)
        near = (self.words.key(self.last + 2), self.words.key(self.last + 3))
        if verb not in ("is", "was", "has"):
            return (verb, near[0]) in vocabulary.VERDICT_PAIRS
        return near == ("a", "point") or not vocabulary.VERDICTS.isdisjoint(near)

    def _is_object(self) -> bool:
        words, first, last = self.words, self.first, self.last
        before, following = words.before(first), words.after(last)
        takes_a_person = before in vocabulary.TAKE_A_PERSON or (
            (words.key(first - 2), before) in vocabulary.TAKE_A_PERSON_PAIRS
        )
        if words.key(last) in vocabulary.MODALS and following in _AFTER_A_MODAL:
            return False
        if words.key(last) in vocabulary.NO_BARE_SUBJECTS:
            asks = (
                words.opens_clause(first - 1) or words.key(first - 2) in vocabulary.QUESTION_WORDS
            )
            if asks and before in vocabulary.QUESTION_VERBS:
                return True
            takes_a_person = takes_a_person or before in vocabulary.PREPOSITIONS
        return takes_a_person and (not following or following in self.lexicon.small_words)
