"""Reads an export without holding up the bots' event loop."""

import asyncio
import multiprocessing
import os
import re
import signal
import threading
import zipfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from adapters.sources import load_excerpt
from bot.errors import InputError, TooLongError
from bot.transcript.argument import prepare_argument
from bot.transcript.excerpt import Excerpt
from bot.transcript.selection.selection import Selection

# A thread shares the interpreter's lock with the loop, so it will do only for small files.
_THREAD_BYTES = 256 * 1024
_A_RUSH = 3  # files at once
_MOST_CHARACTERS = 4_000_000  # a million tokens: more than any juror takes
_ACCOUNT = re.compile(r"(?:user)?(\d+)")


class BackgroundReader:
    def __init__(self, app: str, *, with_voice_notes: bool, processes: int = 2) -> None:
        """Set up a reader that ties people to their accounts in exports from the bot's `app`."""
        self._read = partial(_read, app=app, with_voice_notes=with_voice_notes)
        self._processes = asyncio.Semaphore(processes)
        self._small_files = 0
        self._rush: ProcessPoolExecutor | None = None

    async def excerpt(self, file: Path, selection: Selection) -> Excerpt:
        if await asyncio.to_thread(_is_small, file):
            return await self._small(file, selection)
        async with self._processes:
            # A process for each file gives its memory back afterwards.
            pool = _one_process()
            try:
                return await asyncio.wrap_future(pool.submit(self._read, file, selection))
            finally:
                pool.shutdown(wait=False, cancel_futures=True)

    async def _small(self, file: Path, selection: Selection) -> Excerpt:
        """Read a small file in a thread. In a rush, one more process reads them all."""
        self._small_files += 1
        try:
            if self._small_files >= _A_RUSH:
                self._rush = self._rush or _one_process()
            return await asyncio.get_running_loop().run_in_executor(
                self._rush, partial(self._read, file, selection, anonymise=self._rush is not None)
            )
        finally:
            self._small_files -= 1
            if self._rush and not self._small_files:
                self._rush.shutdown(wait=False)
                self._rush = None


def _one_process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), initializer=_end_with_parent
    )


def _end_with_parent() -> None:
    """End this process when the bot ends, which after a `kill -9` nothing else would do."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the bot's to deal with

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, args=[multiprocessing.parent_process()], daemon=True).start()


def _is_small(file: Path) -> bool:
    return file.stat().st_size <= _THREAD_BYTES and not zipfile.is_zipfile(file)


def _read(
    file: Path, selection: Selection, *, app: str, with_voice_notes: bool, anonymise: bool = False
) -> Excerpt:
    excerpt = load_excerpt(file, selection, with_voice_notes=with_voice_notes)
    messages = excerpt.chat.messages
    if sum(len(message.text) + 16 for message in messages) > _MOST_CHARACTERS:
        raise TooLongError(f"This is far too long for the jury: {len(messages):,} messages.")
    if excerpt.chat.source.startswith(app):
        for person in list(excerpt.chat.people.values()):
            if account := _ACCOUNT.fullmatch(person.id):
                excerpt.chat.people[person.id] = replace(person, account=account[1])
    if anonymise and not excerpt.has_audio:
        with suppress(InputError):  # the bot meets the same error, and words it
            prepare_argument(excerpt, selection)  # the excerpt keeps the result
    return excerpt
