"""Recognises a participant's name where it belongs to someone or something else."""

import re

from bot.transcript.anonymise import vocabulary
from bot.transcript.anonymise.dictionary import is_english_word, is_in_dictionary
from bot.transcript.anonymise.directory import Directory
from bot.transcript.anonymise.message_words import MessageWords
from bot.transcript.anonymise.short_forms import is_given_name
from bot.transcript.anonymise.surroundings import Surroundings

_VERSE = re.compile(r"\.? \d{1,3}(?::\d{1,3}|,\d{1,2})\b(?!\s?[ap]\.?m\b)")
_CHAPTER = re.compile(r" (chapter )?\d{1,3}\b")
_REGNAL_NUMBER = re.compile(r"II|III|IV|VI{1,3}|IX|XI{1,3}|XI?V|XVI{1,3}|XXI{1,3}")
_BEFORE_A_MONTH = frozenset(
    {"in", "since", "until", "till", "last", "next", "early", "late", "mid", "during", "every"}
    | {"this", "en", "im", "em", "в"}
)
_OTHER_MONTHS = vocabulary.MONTHS | vocabulary.CALENDAR_WORDS
_JOINERS = frozenset({" ", "\u00a0", "_", "-"})
_NO_SURNAMES = (
    vocabulary.CALENDAR_WORDS
    | vocabulary.PLACES_AND_BRANDS
    | vocabulary.PERSONAL_VERBS
    | vocabulary.OTHER_VERBS
)
_PHRASES_BY_WORD: dict[str, list[tuple[int, list[str]]]] = {}
for _phrase in vocabulary.SET_PHRASES:
    for _place, _word in enumerate(_phrase):
        _PHRASES_BY_WORD.setdefault(_word, []).append((_place, list(_phrase)))


def is_cited(context: Surroundings, directory: Directory) -> bool:
    """Return whether the name is someone or something else's: Adam Smith, Mark 3:16, in May."""
    words, at = context.words, context.first
    return (
        _is_in_set_phrase(words, at)
        or _is_scripture(words, at)
        or _is_date_or_place(words, at)
        or _has_public_title(context, directory)
        or _has_other_surname(context, directory)
        or _has_other_given_name(context, directory)
    )


def _is_in_set_phrase(words: MessageWords, at: int) -> bool:
    for place, phrase in _PHRASES_BY_WORD.get(words.keys[at], ()):
        start, end = at - place, at - place + len(phrase)
        if start >= 0 and words.keys[start:end] == phrase:
            gaps = (words.gap_before(inner) for inner in range(start + 1, end))
            if all(len(gap) == 1 and gap not in ",.\n" for gap in gaps):
                return True
    return False


def _is_scripture(words: MessageWords, at: int) -> bool:
    if words.keys[at] not in vocabulary.BIBLE_BOOKS:
        return False
    earlier = (words.key(at - 3), words.key(at - 2), words.before(at))
    chapter = _CHAPTER.match(words.text, words.end(at))
    numbered = earlier[2] in ("1", "2", "3")  # as in "2 Peter 3"
    return (
        _VERSE.match(words.text, words.end(at)) is not None
        or (chapter is not None and (bool(chapter[1]) or numbered))
        or earlier[1:] in (("gospel", "of"), ("book", "of"), ("epistle", "of"))
        or earlier == ("gospel", "according", "to")
        or (words.contraction(at) == "s" and words.key(at + 2) == "gospel")
    )


def _is_date_or_place(words: MessageWords, at: int) -> bool:
    key, before, after = words.keys[at], words.before(at), words.after(at)
    if words.contraction(at):
        return False
    if key in vocabulary.PLACE_NAMES:
        return before in ("in", "near", "visit", "visited")
    if key not in vocabulary.MONTHS:
        return False
    ordinals = ("st", "nd", "rd", "th")
    return (
        before in _BEFORE_A_MONTH
        or before.isdigit()
        or after.isdigit()
        or before in ordinals
        or (before in ("of", "de") and words.key(at - 2) in (*ordinals, "end", "start", "month"))
        or (before == "de" and words.key(at - 2).isdigit())
        or (before in ("to", "and", "or") and words.key(at - 2) in _OTHER_MONTHS)
        or (after in ("to", "and", "or") and words.key(at + 2) in _OTHER_MONTHS)
    )


def _has_public_title(context: Surroundings, directory: Directory) -> bool:
    """Return whether it is a saint, a ruler or a place. "King Tallow" only mocks a participant."""
    words, at = context.words, context.first
    key = words.keys[at]
    if words.after(at) and _REGNAL_NUMBER.fullmatch(words.typed[at + 1]):
        return True
    is_known = is_given_name(key) or not key.isascii() or is_english_word(key.title())
    if not is_known or (key in directory.surnames and key not in vocabulary.BIBLE_BOOKS):
        return False
    if words.key(at - 1) == "st" and words.gap_before(at) in (" ", ". "):
        return not words.key(at - 2).isdigit()
    is_alike = at > 0 and words.is_lower(at - 1) == words.is_lower(at)
    is_titled = words.before(at) in vocabulary.PUBLIC_TITLES and is_alike
    return is_titled and not Surroundings(words, context.lexicon, at - 1, at).is_spoken_to()


def _has_other_surname(context: Surroundings, directory: Directory) -> bool:
    words, at = context.words, context.first
    surname = _skip_middle(words, at + 1)
    if not (words.is_capitalised(at) and words.is_capitalised(surname)) or words.is_title_case:
        return False
    if words.keys[at] in directory.surnames and not is_given_name(words.keys[at]):
        is_paired = words.gap_before(surname) == "-"  # the Tallow-Plume plan
        if is_paired or context.has_title() or not is_in_dictionary(words.keys[at]):
            return False
    key = words.keys[surname]
    if surname == at + 1 and words.gap_before(surname) not in _JOINERS:
        return False
    if all(reading.kept_after for reading in directory.readings(words.keys[at])):
        return False  # a genitive or a case ending closes the name: "Jörgs Argument"
    if len(key) < 2 or key in context.lexicon.small_words or key in _NO_SURNAMES:
        return False
    if key in vocabulary.FAMOUS_SURNAMES and is_given_name(words.keys[at]):
        return not _is_spoken_to(words, at)
    is_everyday = key in vocabulary.COMMON_WORDS or key in vocabulary.EVERYDAY_WORDS
    if is_everyday and words.opens_sentence(at) and words.keys[at] not in context.lexicon.words:
        return False  # a remark begun with a capital: "Ruslan Stop it"
    # German capitalises every noun: "weil Jörg Angst hat".
    if "de" in context.lexicon.languages or _is_spoken_to(words, at):
        return False
    return not _is_participant(key, directory)


def _skip_middle(words: MessageWords, at: int) -> int:
    """Step over the F. of John F. Kennedy and the van of Vincent van Gogh."""
    key = words.after(at - 1)
    if key in ("van", "von") and words.after(at):
        return at + 1
    is_initial = len(key) == 1 and words.is_capitalised(at) and key != "i"
    return at + 1 if is_initial and words.gap_before(at + 1) == ". " else at


def _is_spoken_to(words: MessageWords, at: int) -> bool:
    """Return whether the words before the name address it.

    In "Sorry Ana Kant disagrees" and "I told Ana Leeds won", the next capital is no surname.
    """
    before = words.before(at)
    if before and (words.key(at - 2), before) in vocabulary.GREETING_PAIRS:
        return True
    return before in ("told", "tell", "sorry", "thanks", "hey", "hi", "listen", "oh", "dear")


def _has_other_given_name(context: Surroundings, directory: Directory) -> bool:
    words, at = context.words, context.first
    key, given = words.keys[at], words.key(at - 1)
    if words.gap_before(at) not in _JOINERS or words.is_title_case:
        return False
    if not (words.is_capitalised(at) and words.is_capitalised(at - 1)):
        return False
    if (
        given in context.lexicon.non_names
        or given in vocabulary.TITLES
        or (key in directory.surnames and words.gap_before(at) == "-")
        or _is_participant(given, directory)
    ):
        return False
    if is_given_name(given) and given not in context.lexicon.words:
        return True
    if is_english_word(given):  # a title that no list has: Alderman White
        return False
    is_common_surname = key in vocabulary.FAMOUS_SURNAMES or key in context.lexicon.words
    return key in directory.surnames and is_common_surname and words.stands_out(at - 1)


def _is_participant(key: str, directory: Directory) -> bool:
    return any(
        reading.entry.spellings for reading in directory.readings(key) if reading.name == key
    )
