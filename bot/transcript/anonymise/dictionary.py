"""Looks words up in the English spelling dictionary that comes with spylls."""

from functools import cache
from importlib.resources import files

# An ending, what it replaces, and the flag of the entries that take it.
_ENDINGS = (
    *(("", "", ""), ("s", "", "S"), ("es", "", "S"), ("ies", "y", "S"), ("ly", "", "Y")),
    *(("ed", "", "D"), ("ed", "e", "D"), ("ing", "", "G"), ("ing", "e", "G")),
    *(("er", "", "R"), ("er", "e", "R")),
)


@cache
def _flags() -> dict[str, str]:
    # Read here, since spylls itself takes a second to load it.
    text = files("spylls").joinpath("hunspell/data/en/en_US.dic").read_text(encoding="utf-8")
    return dict(line.partition("/")[::2] for line in text.splitlines())


def is_english_word(word: str) -> bool:
    """Return whether the dictionary has the word in this case: "walrus", but not "garcia"."""
    stems = ((word.removesuffix(e) + stem, flag) for e, stem, flag in _ENDINGS if word.endswith(e))
    return any(stem in _flags() and flag in _flags()[stem] for stem, flag in stems)


def is_in_dictionary(key: str) -> bool:
    """Return whether it is a word or a known proper noun, such as Ubuntu, Garcia or NASA."""
    return any(map(is_english_word, (key, key.title(), key.upper())))
