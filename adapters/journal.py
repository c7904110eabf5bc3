"""Models' answers in a file, one a line, so that a killed run can go on without paying twice."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from bot.errors import UserError
from bot.llm.cache import CachedReply
from bot.llm.models import Usage


class Journal:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._answers: dict[str, CachedReply] = {}
        file.seek(0)
        line = b"\n"
        for line in file:
            with suppress(ValueError, KeyError, TypeError):  # cut short: it will be asked again
                entry = json.loads(line)
                self._answers[entry["key"]] = CachedReply(entry["reply"], Usage(**entry["usage"]))
        if not line.endswith(b"\n"):
            file.write(b"\n")

    @property
    def usage(self) -> Usage:
        return sum((answer.usage for answer in self._answers.values()), Usage())

    def forget(self) -> None:
        self._answers.clear()
        self._file.truncate(0)

    async def get(self, key: str) -> CachedReply | None:
        return self._answers.get(key)

    async def put(self, key: str, answer: CachedReply) -> None:
        self._answers[key] = answer
        self._file.write(json.dumps({"key": key, **asdict(answer)}).encode() + b"\n")
        self._file.flush()
        os.fsync(self._file.fileno())


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(f"{path}.lock").acquire(timeout=0)
    except Timeout:
        raise UserError(f"Another jurybox is at work in {path.parent}. Wait, or stop it.") from None
    with lock, path.open("a+b") as file:
        yield Journal(file)
