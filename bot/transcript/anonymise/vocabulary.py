"""The word lists of `vocabulary.toml`, as folded keys."""

import tomllib
from pathlib import Path

from bot.transcript.anonymise.spelling import fold, folded_phrases, folded_set

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

FUNCTION_WORDS = {
    language: folded_set(words) for language, words in _LISTS["function_words"].items()
}

OTHER_FUNCTION_WORDS = folded_set(_LISTS["other_function_words"])

PARTICLES = folded_set(_LISTS["particles"])
TITLES = folded_set(_LISTS["titles"])
RANKS = folded_set(_LISTS["ranks"])
ALLEGIANCES = folded_set(_LISTS["allegiances"])
ENTHUSIASTS = folded_set(_LISTS["enthusiasts"])

DETERMINERS = folded_set(_LISTS["determiners"])
GERMAN_DETERMINERS = folded_set(_LISTS["german_determiners"])

GREETINGS = folded_set(_LISTS["greetings"])
GREETING_PAIRS = folded_phrases(_LISTS["greeting_pairs"])
VOCATIVE_PARTICLES = folded_set(_LISTS["vocative_particles"])

REMARK_ENDINGS = folded_set(_LISTS["remark_endings"])
REMARK_OPENINGS = folded_set(_LISTS["remark_openings"])
MODALS = folded_set(_LISTS["modals"])
PRONOUNS = folded_set(_LISTS["pronouns"])
QUESTION_WORDS = folded_set(_LISTS["question_words"])
AUXILIARIES = folded_set(_LISTS["auxiliaries"])
FINITE_VERBS = folded_set(_LISTS["finite_verbs"])

PERSONAL_VERBS = folded_set(_LISTS["personal_verbs"])
ADVERBS = folded_set(_LISTS["adverbs"])
OTHER_VERBS = folded_set(_LISTS["other_verbs"])
VERDICTS = folded_set(_LISTS["verdicts"])
LINKERS = folded_set(_LISTS["linkers"])
TAKE_A_PERSON = folded_set(_LISTS["take_a_person"])
TAKE_A_PERSON_PAIRS = folded_phrases(_LISTS["take_a_person_pairs"])

VERDICT_PAIRS = folded_phrases(_LISTS["verdict_pairs"])

NO_BARE_SUBJECTS = folded_set(_LISTS["no_bare_subjects"])
PREPOSITIONS = folded_set(_LISTS["prepositions"])
QUESTION_VERBS = folded_set(_LISTS["question_verbs"])

NAME_WORDS = {language: folded_set(words) for language, words in _LISTS["name_words"].items()}

OTHER_NAME_WORDS = folded_set(_LISTS["other_name_words"])

EVERYDAY_WORDS = folded_set(_LISTS["everyday_words"])
CALENDAR_WORDS = folded_set(_LISTS["calendar_words"])
MONTHS = folded_set(_LISTS["months"])
PLACES_AND_BRANDS = folded_set(_LISTS["places_and_brands"])
PLACE_NAMES = folded_set(_LISTS["place_names"])

COMMON_WORDS = folded_set(_LISTS["common_words"])

FAMOUS_PEOPLE = folded_phrases(_LISTS["famous_people"])
FAMOUS_SURNAMES = frozenset(person[-1] for person in FAMOUS_PEOPLE) | folded_set(
    _LISTS["famous_surnames"]
)
SET_PHRASES = FAMOUS_PEOPLE | folded_phrases(_LISTS["set_phrases"])
PUBLIC_TITLES = folded_set(_LISTS["public_titles"])
BIBLE_BOOKS = folded_set(_LISTS["bible_books"])

GIVEN_NAMES = folded_set(_LISTS["given_names"])
FAMILIES = [family.split() for family in fold(_LISTS["families"]).split(",")]
