"""Fetches a file that was sent to the bot, and briefly holds its excerpt. None stays on disk."""

import asyncio
import contextlib
import tempfile
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from pathlib import Path

from telegram import Bot, Message
from telegram.error import BadRequest, TelegramError

from adapters.sources import MOST_VOICE_BYTES, MOST_VOICE_NOTES
from bot.errors import InputError, TooLongError
from bot.transcript.excerpt import Excerpt
from bot.transcript.selection.selection import Selection

_TOO_BIG = (
    "Telegram lets bots download only 20 MB. Export the chat again without media, "
    "or for a shorter period, or zip the file."
)
_NOT_FETCHED = "I could not download that file from Telegram. Please send it again."
_AT_ONCE = 6
_FETCH_SECONDS = 60  # Telegram may fetch the file itself before it answers getFile
HELD_SECONDS = 300
_MOST_HELD_BYTES = 64 * 2**20
_BYTES_A_MESSAGE = 700  # beside its text, which is held as written and anonymised


def file_in(message: Message) -> str | None:
    """Return the id of what may be an export or a recording. A GIF also comes as a document."""
    file = message.document or message.audio or message.video or message.voice or message.video_note
    return file.file_id if file and not message.animation else None


@contextlib.asynccontextmanager
async def downloaded(bot: Bot, file_id: str) -> AsyncIterator[Path]:
    with tempfile.TemporaryDirectory(prefix="jurybox-") as folder:
        try:
            file = await bot.get_file(file_id, read_timeout=_FETCH_SECONDS)
            path = await file.download_to_drive(
                Path(folder) / "export", read_timeout=_FETCH_SECONDS
            )
        except TelegramError as error:
            too_big = isinstance(error, BadRequest) and "too big" in error.message
            raise InputError(_TOO_BIG if too_big else _NOT_FETCHED) from error
        yield path


async def voice_notes(bot: Bot, file_ids: Collection[str]) -> dict[str, bytes]:
    """Download voice notes. One that fails is left out, and the summary counts it as not read."""
    notes: dict[str, bytes] = {}
    turns = asyncio.Semaphore(_AT_ONCE)

    def too_many() -> bool:
        return len(file_ids) > MOST_VOICE_NOTES or sum(map(len, notes.values())) > MOST_VOICE_BYTES

    async def fetch(file_id: str) -> None:
        async with turns:
            with contextlib.suppress(TelegramError):
                if not too_many():
                    file = await bot.get_file(file_id, read_timeout=_FETCH_SECONDS)
                    notes[file_id] = bytes(
                        await file.download_as_bytearray(read_timeout=_FETCH_SECONDS)
                    )

    await asyncio.gather(*map(fetch, file_ids))
    if too_many():
        raise TooLongError("This has too many voice notes to transcribe.")
    return notes


@dataclass(frozen=True)
class _Held:
    selection: Selection
    excerpt: Excerpt
    size: int
    timer: asyncio.TimerHandle


class RecentExcerpts:
    """Holds a file's excerpt from its summary until Judge, which spares reading it twice."""

    def __init__(self) -> None:
        self._held: dict[str, _Held] = {}

    def find(self, file: str, selection: Selection) -> Excerpt | None:
        held = self._held.get(file)
        return held.excerpt if held and held.selection == selection else None

    def hold(self, file: str, selection: Selection, excerpt: Excerpt) -> None:
        self.drop(file)
        size = sum(_BYTES_A_MESSAGE + 2 * len(message.text) for message in excerpt.chat.messages)
        room = _MOST_HELD_BYTES - sum(held.size for held in self._held.values())
        if size <= room and not excerpt.has_audio:
            timer = asyncio.get_running_loop().call_later(HELD_SECONDS, self.drop, file)
            self._held[file] = _Held(selection, excerpt, size, timer)

    def drop(self, file: str) -> None:
        if held := self._held.pop(file, None):
            held.timer.cancel()
