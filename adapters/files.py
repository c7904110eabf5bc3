"""Files that are whole or absent, whenever the process dies. Only one process may write each."""

import json
import os
from pathlib import Path
from typing import Any

from bot.errors import UserError


def write_whole(path: Path, text: str) -> None:
    data = text.encode(errors="replace")
    if path.exists() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def write_versioned(path: Path, version: int, fields: dict[str, Any]) -> None:
    text = json.dumps({"version": version} | fields, ensure_ascii=False, indent=2)
    write_whole(path, f"{text}\n")


def read_versioned(path: Path, newest: int) -> Any:
    data = json.loads(path.read_bytes())
    if data["version"] > newest:
        raise UserError(f"A newer jurybox wrote {path}. Upgrade to use it.")
    return data
