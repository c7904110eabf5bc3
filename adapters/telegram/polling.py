"""Fetches updates by long polling, and knows whether that is working."""

import contextlib
from collections.abc import AsyncIterator, Callable
from typing import Any

from telegram.error import TelegramError
from telegram.ext import Updater
from telegram.request import HTTPXRequest

from adapters.telegram.router import UPDATES
from bot.errors import SettingsError


class PollRequests(HTTPXRequest):
    """The library retries a failing poll for ever, and never says when it has recovered."""

    failing = False

    async def do_request(self, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        try:
            status, body = await super().do_request(*args, **kwargs)
        except TelegramError:
            self.failing = True
            raise
        self.failing = status != 200
        return status, body


@contextlib.asynccontextmanager
async def polling(updater: Updater, say: Callable[[str], None]) -> AsyncIterator[None]:
    try:
        await updater.start_polling(
            allowed_updates=UPDATES,
            bootstrap_retries=3,
            error_callback=lambda error: say(f"Telegram: {error}"),
        )
    except TelegramError as error:
        raise SettingsError(f"Cannot fetch messages from Telegram: {error}") from error
    try:
        yield
    finally:
        await updater.stop()
