"""Files that are whole or absent, whenever the process dies."""

import json
import os
from pathlib import Path
from typing import Any, TypeVar

from bot.errors import UserError
from storage.codec import load

T = TypeVar("T")

FORMAT = 1


def write_whole(path: Path, text: str) -> None:
    data = text.encode(errors="replace")
    if path.exists() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(".draft")  # the folder's lock keeps other writers out
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def write_json(path: Path, fields: dict[str, Any]) -> None:
    write_whole(path, json.dumps({"version": FORMAT} | fields, ensure_ascii=False, indent=2) + "\n")


def read_json(path: Path, kind: type[T]) -> T:
    try:
        data = json.loads(path.read_bytes())
        if data["version"] > FORMAT:
            raise UserError(f"{path} is from a newer jurybox. Upgrade to go on with this match.")
        return load(kind, data)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise UserError(
            f"Cannot read {path}: {error}. Restore it from a copy, or start a new match."
        ) from error
