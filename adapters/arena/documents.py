"""Searches a folder of text documents, with SQLite's full-text index."""

import os
import re
import sqlite3
import textwrap
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path

from adapters.exports.encoding import detect_encoding
from bot.arena.bout import SearchResult
from bot.errors import UserError
from bot.text import count, listing, visible
from bot.words import words

RESULTS, PASSAGE = 4, 700
_SUFFIXES = (".txt", ".md", ".markdown", ".rst", ".csv")
_MOST_BYTES = 50 * 2**20


class Documents:
    def __init__(self, folder: Path, say: Callable[[str], None]) -> None:
        self._index = sqlite3.connect(":memory:")
        weakref.finalize(self, self._index.close)
        self._index.execute("CREATE VIRTUAL TABLE passages USING fts5(words, tokenize=porter)")
        self._passages = list(_passages(folder, say))
        if not self._passages:
            raise UserError(f"{folder} has no text to search. It takes {listing(_SUFFIXES)} files.")
        self._index.executemany(
            "INSERT INTO passages(rowid, words) VALUES (?, ?)",
            ((n, " ".join(words(p.excerpt))) for n, p in enumerate(self._passages)),
        )

    async def search(self, query: str) -> list[SearchResult]:
        # Quoted, so that no word is read as an operator.
        terms = " OR ".join(f'"{word}"' for word in words(query)) or '""'
        found = self._index.execute(
            "SELECT rowid FROM passages WHERE passages MATCH ? ORDER BY rank LIMIT ?",
            (terms, RESULTS),
        )
        return [self._passages[n] for (n,) in found]


def _passages(folder: Path, say: Callable[[str], None]) -> Iterator[SearchResult]:
    size, skipped = 0, []
    for file in _files(folder):
        location = visible(file.relative_to(folder).as_posix())
        # A link could lead out of the folder, and whatever is read goes to a provider.
        if file.suffix.lower() not in _SUFFIXES or file.is_symlink() or not file.is_file():
            skipped.append(location)
            continue
        if (size := size + file.stat().st_size) > _MOST_BYTES:
            raise UserError(
                f"{folder} has over {_MOST_BYTES >> 20} MB of text. Name a smaller one."
            )
        try:
            data = file.read_bytes()
            text = visible(data.decode(detect_encoding(data), errors="replace"))
        except (OSError, UserError):
            skipped.append(location)
            continue
        yield from (SearchResult(visible(file.stem), location, passage) for passage in _split(text))
    if skipped:
        say(f"Left out {count(len(skipped), 'file')} in {folder} as not plain text: {skipped[0]}…")


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def _split(text: str) -> Iterator[str]:
    """Split text into passages, keeping short paragraphs together so that headings stay put."""
    passage = ""
    for paragraph in re.split(r"\n\s*\n", text):
        for piece in textwrap.wrap(" ".join(paragraph.split()), PASSAGE):
            if passage and len(passage) + len(piece) >= PASSAGE:
                yield passage
                passage = ""
            passage = f"{passage} {piece}".strip()
    if passage:
        yield passage
