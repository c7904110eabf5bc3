"""Looks words up in the English spelling dictionary that comes with spylls."""

from bisect import bisect_left
from functools import cache
from importlib.resources import files

# An ending, what it replaces, and the flag of the entries that take it.
_ENDINGS = (
    *(("", "", ""), ("s", "", "S"), ("es", "", "S"), ("ies", "y", "S"), ("ly", "", "Y")),
    *(("ed", "", "D"), ("ed", "e", "D"), ("ing", "", "G"), ("ing", "e", "G")),
    *(("er", "", "R"), ("er", "e", "R")),
)


@cache
def _entries() -> list[str]:
    # Searched as it is, since spylls takes a second to parse it.
    file = files("spylls").joinpath("hunspell/data/en/en_US.dic")
    return sorted(file.read_text(encoding="utf-8").splitlines())


def _has(stem: str, flag: str) -> bool:
    """Return whether there is a line such as "walrus/MS", with the flag if one is given."""
    entries = _entries()
    nearest = (entries[bisect_left(entries, key) % len(entries)] for key in (stem, f"{stem}/"))
    parts = (entry.partition("/") for entry in nearest)
    return any(word == stem and flag in flags for word, _, flags in parts)


def is_english_word(word: str) -> bool:
    """Return whether the dictionary has the word in this case: "walrus", but not "garcia"."""
    return any(
        _has(word.removesuffix(ending) + replaced, flag)
        for ending, replaced, flag in _ENDINGS
        if word.endswith(ending)
    )


def is_in_dictionary(key: str) -> bool:
    """Return whether it is a word or a known proper noun, such as Ubuntu, Garcia or NASA."""
    return any(map(is_english_word, (key, key.title(), key.upper())))
