"""The names under which people cite books."""

import tomllib
import unicodedata
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

EVERYDAY = frozenset(_LISTS["everyday"].split())
ONE_CHAPTER = frozenset({"Obadiah", "Philemon", "2 John", "3 John", "Jude"})


def plain(name: str) -> str:
    """Return the name in lower case, without accents."""
    letters = unicodedata.normalize("NFD", " ".join(name.casefold().split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _read(table: str) -> dict[tuple[int, str], str]:
    titles = {}
    for row in table.strip().splitlines():
        title, _, others = row.partition(":")
        volumes = range(1, int(title[0]) + 1) if title[0].isdigit() else [0]
        title = title.lstrip("234 ")
        for volume in volumes:
            for name in (title, *others.replace("|", "").split()):
                titles[volume, plain(name.replace("_", " "))] = f"{volume or ''} {title}".strip()
    return titles


# By the number in front (0 for none) and the name.
TITLES = _read(_LISTS["canon"]) | _read(_LISTS["lacking"])
# The books that our translations have, with pythonbible's numbers.
NUMBERS = {title: n for n, title in enumerate(dict.fromkeys(_read(_LISTS["canon"]).values()), 1)}
