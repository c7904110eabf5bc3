"""Reads an export without holding up the bots' event loop."""

import asyncio
import multiprocessing
import re
import zipfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from adapters.sources import load_excerpt
from bot.errors import TooLongError
from bot.transcript.excerpt import Excerpt
from bot.transcript.wishes import Wishes

# A thread shares the interpreter's lock with the loop, so it will do only for small files.
_THREAD_BYTES = 256 * 1024
_MOST_CHARACTERS = 4_000_000  # a million tokens: more than any juror takes
_ACCOUNT = re.compile(r"(?:user)?(\d+)")


class BackgroundReader:
    def __init__(self, app: str, *, with_voice_notes: bool, processes: int = 2) -> None:
        """People in an export from `app`, the bot's own platform, are tied to their accounts."""
        self._read = partial(_read, app=app, with_voice_notes=with_voice_notes)
        self._processes = asyncio.Semaphore(processes)

    async def excerpt(self, file: Path, wishes: Wishes) -> Excerpt:
        if await asyncio.to_thread(_is_small, file):
            return await asyncio.to_thread(self._read, file, wishes)
        async with self._processes:
            # A process for each file gives its memory back afterwards.
            pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
            try:
                return await asyncio.wrap_future(pool.submit(self._read, file, wishes))
            finally:
                pool.shutdown(wait=False, cancel_futures=True)


def _is_small(file: Path) -> bool:
    return file.stat().st_size <= _THREAD_BYTES and not zipfile.is_zipfile(file)


def _read(file: Path, wishes: Wishes, *, app: str, with_voice_notes: bool) -> Excerpt:
    excerpt = load_excerpt(file, wishes, with_voice_notes=with_voice_notes)
    messages = excerpt.chat.messages
    if sum(len(message.text) + 16 for message in messages) > _MOST_CHARACTERS:
        raise TooLongError(f"This is far too long for the jury: {len(messages):,} messages.")
    if excerpt.chat.source.startswith(app):
        for person in list(excerpt.chat.people.values()):
            if account := _ACCOUNT.fullmatch(person.id):
                excerpt.chat.people[person.id] = replace(person, account=account[1])
    return excerpt
