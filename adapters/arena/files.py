"""A match's JSON files, which share one format version."""

from pathlib import Path
from typing import Any, TypeVar

from adapters.files import read_versioned, write_versioned
from bot.errors import UserError
from storage.codec import load

T = TypeVar("T")

FORMAT = 1


def write_json(path: Path, fields: dict[str, Any]) -> None:
    write_versioned(path, FORMAT, fields)


def read_json(path: Path, kind: type[T]) -> T:
    try:
        return load(kind, read_versioned(path, FORMAT))
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise UserError(
            f"Cannot read {path}: {error}. Restore it from a copy, or start a new match."
        ) from error
