"""Guesses a text's language from its small words, which is enough to choose the grammar."""

from collections.abc import Iterable

from bot.transcript.anonymise.vocabulary.grammar import FUNCTION_WORDS

_SPOKEN_IN: dict[str, list[str]] = {}
for _language, _words in FUNCTION_WORDS.items():
    for _word in _words:
        _SPOKEN_IN.setdefault(_word, []).append(_language)


def languages_of(keys: Iterable[str], fewest_words: int = 1) -> frozenset[str]:
    """The languages that fit best. None when the text is too short or not in Latin letters."""
    scores: dict[str, int] = {}
    for key in keys:
        for language in _SPOKEN_IN.get(key, ()):
            scores[language] = scores.get(language, 0) + 1
    best = max(fewest_words, max(scores.values(), default=0))
    return frozenset(language for language, score in scores.items() if score == best)
