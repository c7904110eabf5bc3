"""Reduces the many ways to write a word to one key, and lists spellings that no key unites."""

import re
import unicodedata
from functools import lru_cache
from itertools import product

_LATIN_LETTER = re.compile(r"LATIN .*(?:LETTER|CAPITAL|DOTLESS) ([A-Z])(?: WITH .*)?$")
_OPTIONAL_MARKS = ("COMBINING", "HEBREW", "ARABIC", "VARIATION")
_SPECIAL_LETTERS = {
    **{"æ": "ae", "œ": "oe", "ð": "d", "þ": "th", "ة": "ه", "ی": "ي", "ک": "ك"},
    "ـ": "",  # stretches an Arabic word
    "ь": "",  # lost in Latin letters, so Olga has to meet Ольга without it
}
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})
_STRETCH = re.compile(r"(\D)\1{2,}|([aeiouyаеиоуя])\2$")
_MOST_STRETCHES = 4


class _Folds(dict[int, str]):
    """A translation table that works out each character on first sight."""

    def __missing__(self, code: int) -> str:
        letters = unicodedata.normalize("NFKD", chr(code)).casefold()
        self[code] = "".join(map(_plain, letters))
        return self[code]


def _plain(character: str) -> str:
    if character in _SPECIAL_LETTERS:
        return _SPECIAL_LETTERS[character]
    category = unicodedata.category(character)
    name = unicodedata.name(character, "")
    if category == "Nd":
        return str(unicodedata.decimal(character))
    # In other scripts, such as Devanagari, a mark is a vowel and changes the word.
    if category == "Cf" or (category == "Mn" and name.startswith(_OPTIONAL_MARKS)):
        return ""
    styled = _LATIN_LETTER.search(name)
    return styled[1].lower() if styled else character


_FOLDS = _Folds()


def fold(text: str) -> str:
    """Drop case, accents and styling. Each character folds on its own, whatever is beside it."""
    return text.lower() if text.isascii() else text.translate(_FOLDS)


def folded_set(words: str) -> frozenset[str]:
    return frozenset(fold(words).split())


def folded_phrases(phrases: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(phrase.split()) for phrase in fold(phrases).split(","))


def offset_in(word: str, folded_length: int) -> int:
    """Where the first `folded_length` characters of the word's key end in the word itself."""
    for offset, character in enumerate(word):
        folded_length -= len(fold(character))
        if folded_length < 0:
            return offset
    return len(word)


def with_accents(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower()


def keys_of(name: str) -> set[str]:
    """Jörg is typed as Jorg or Joerg, and Joerg as Jörg."""
    key = fold(name)
    keys = {key}
    if not name.isascii():
        keys.add(fold(with_accents(name).translate(_DIGRAPHS)))
    elif "oe" in key[:-2] or "ue" in key[:-2]:
        keys.add(key.replace("oe", "o").replace("ue", "u"))
    if key.endswith("ى"):
        keys.add(key[:-1] + "ي")
    return keys


@lru_cache(maxsize=1024)
def unstretched(key: str) -> tuple[str, ...]:
    """What "annnaaa" may stand for, longest first: annaa, anna, anaa, ana."""
    choices: list[tuple[str, ...]] = []
    position = 0
    for run in _STRETCH.finditer(key):
        letter = run[0][0]
        choices += [(key[position : run.start()],), (letter * 2, letter)]
        position = run.end()
    if not 0 < len(choices) <= 2 * _MOST_STRETCHES:
        return ()
    forms = ("".join(pieces) + key[position:] for pieces in product(*choices))
    return tuple(form for form in forms if form != key)
