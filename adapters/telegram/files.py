"""Fetches a file that was sent to the bot. Nothing of it stays on disk."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from telegram import Bot
from telegram.error import BadRequest, TelegramError

from bot.errors import InputError

_TOO_BIG = (
    "Telegram lets bots download only 20 MB. Export the chat again without media, "
    "or for a shorter period, or zip the file."
)
_NOT_FETCHED = "I could not download that file from Telegram. Please send it again."


@asynccontextmanager
async def downloaded(bot: Bot, file_id: str) -> AsyncIterator[Path]:
    with tempfile.TemporaryDirectory(prefix="jurybox-") as folder:
        try:
            file = await bot.get_file(file_id)
            path = await file.download_to_drive(Path(folder) / "export", read_timeout=60)
        except TelegramError as error:
            too_big = isinstance(error, BadRequest) and "too big" in error.message
            raise InputError(_TOO_BIG if too_big else _NOT_FETCHED) from error
        yield path
