"""The translations. Each is loaded when it is first needed."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from bot.scripture.books import NUMBERS
from bot.scripture.references import Reference

if TYPE_CHECKING:
    from pythonbible.bible.bible import Bible

# The most modern comes first. pythonbible's Douay-Rheims is corrupt, so it is left out.
TRANSLATIONS = ("WEB", "KJV", "ASV", "YLT")
_BOOKS = {number: title for title, number in NUMBERS.items()}
_BOOK, _CHAPTER = 1_000_000, 1000  # their places in a verse's id

# Hebrew numbering, which Catholic and Jewish Bibles follow, counts these psalms' titles as verses.
_TITLED_PSALMS = frozenset(
    n
    for first, last in (
        *((3, 9), (12, 12), (18, 22), (30, 31), (34, 34), (36, 36), (38, 42), (44, 49), (51, 65)),
        *((67, 70), (75, 77), (80, 81), (83, 85), (88, 89), (92, 92), (102, 102), (108, 108)),
        *((140, 140), (142, 142)),
    )
    for n in range(first, last + 1)
)
# Other Bibles' additions and better-known renumberings: book, chapter, first and last verse.
_ONLY_ELSEWHERE = (
    *(("Daniel", 3, 31, 100), ("Daniel", 13, 1, 65), ("Daniel", 14, 1, 43), ("Psalms", 151, 1, 7)),
    *(("Esther", 10, 4, 13), *(("Esther", chapter, 1, 24) for chapter in range(11, 17))),
    *(("Joel", 4, 1, 21), ("Malachi", 3, 19, 24), ("Isaiah", 8, 23, 23), ("Jonah", 2, 11, 11)),
    *(("3 John", 1, 15, 15), ("Revelation", 12, 18, 18)),
)


@cache
def _bible(translation: str) -> "Bible":
    from pythonbible.bible import get_bible
    from pythonbible.versions import Version

    return get_bible(Version(translation), "plain_text_readers")


@cache
def _lower_case(translation: str) -> str:
    return str(_bible(translation).scripture_content.lower())


def verse_ids(reference: Reference) -> list[int]:
    """Return the ids of a reference's verses, or none unless both of its ends exist."""
    (chapter, verse), (to_chapter, to_verse) = reference.first, reference.last
    if max(verse or 0, to_verse or 0) >= _CHAPTER:
        return []
    book = NUMBERS[reference.book] * _BOOK
    first = book + chapter * _CHAPTER + (1 if verse is None else verse)
    last = book + to_chapter * _CHAPTER + (1 if to_verse is None else to_verse)
    if not (exists(first) and exists(last)):
        return []
    first, last = sorted((first, last))
    return list(filter(exists, range(first, last + (_CHAPTER - 1 if to_verse is None else 1))))


def exists(verse_id: int) -> bool:
    # The WEB alone moves the last three verses of Romans to the end of chapter 14.
    return _bible("WEB").is_valid_verse_id(verse_id) or 45_016_025 <= verse_id <= 45_016_027


def read(translation: str, ids: Sequence[int]) -> str:
    bible = _bible(translation)
    text = " ".join(bible.get_scripture(id_) for id_ in ids if bible.is_valid_verse_id(id_))
    return " ".join(re.sub(r"[\[\]]", "", text).replace("`", "'").split())


def reference_of(ids: Sequence[int]) -> Reference:
    first, last = (divmod(id_ % _BOOK, _CHAPTER) for id_ in (ids[0], ids[-1]))
    return Reference(_BOOKS[ids[0] // _BOOK], first, last)


def search(words: Sequence[str]) -> int | None:
    """Return the first verse in which these lower-case words stand together."""
    first, *rest = map(re.escape, words)
    # A pattern that starts with plain letters is found many times faster.
    pattern = re.compile(r"\W{1,6}".join([rf"{first}(?<!\w{first})", *rest]) + r"\b")
    for translation in TRANSLATIONS[:2]:
        if match := pattern.search(_lower_case(translation)):
            ends: dict[int, int] = _bible(translation).verse_end_indices
            return next(id_ for id_, end in ends.items() if end > match.start())
    return None


def only_in_other_bibles(reference: Reference) -> bool:
    chapter, verse = reference.last[0], reference.last[1] or 1
    if reference.book == "Psalms" and chapter in _TITLED_PSALMS:
        titles = 2 if chapter in (51, 52, 54, 60) else 1
        return exists(NUMBERS["Psalms"] * _BOOK + chapter * _CHAPTER + min(verse - titles, 999))
    return any(
        (book, number) == (reference.book, chapter) and first <= verse <= last
        for book, number, first, last in _ONLY_ELSEWHERE
    )


def renumbered(reference: Reference, ids: Sequence[int]) -> list[list[int]]:
    """Return where our translations have a psalm that is cited by its Hebrew or Greek numbers."""
    if reference.book != "Psalms":
        return []
    chapter = reference.first[0]
    shifts = [-1, -2] if chapter in _TITLED_PSALMS else []
    if 10 <= chapter <= 146:
        shifts += [_CHAPTER, _CHAPTER - 1, _CHAPTER - 2]
    moved = ([id_ + shift for id_ in ids if exists(id_ + shift)] for shift in shifts)
    return [verses for verses in moved if verses]
