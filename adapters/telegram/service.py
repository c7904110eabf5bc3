"""Connects the Telegram bot and keeps it running."""

import asyncio
import contextlib
from collections.abc import Callable

from telegram import LinkPreviewOptions, Update
from telegram.constants import ParseMode
from telegram.error import InvalidToken, TelegramError
from telegram.ext import Application, Defaults

from adapters.telegram.handlers import add_handlers
from adapters.telegram.offers import OfferDesk
from adapters.telegram.pacing import Pacing
from bot.cases.court import Court
from bot.cases.offer import Offers
from bot.errors import SettingsError

_API = "https://api.telegram.org"
_COMMANDS = [("start", "How to export a chat"), ("help", "Options for a file")]


async def run_telegram(
    token: str, api: str | None, court: Court, offers: Offers, say: Callable[[str], None]
) -> None:
    """Polls until it is cancelled."""
    root = (api or _API).rstrip("/")
    app = (
        Application.builder()
        .token(token)
        .base_url(f"{root}/bot")
        .base_file_url(f"{root}/file/bot")
        .defaults(Defaults(ParseMode.HTML, link_preview_options=LinkPreviewOptions(True)))
        .rate_limiter(Pacing())
        .concurrent_updates(True)
        .build()
    )
    assert app.updater is not None
    desk = OfferDesk(app.bot, court, offers)
    add_handlers(app, desk)
    async with contextlib.AsyncExitStack() as running:
        running.push_async_callback(app.bot.shutdown)
        try:
            await running.enter_async_context(app)
        except InvalidToken:  # its text holds the token
            raise SettingsError(
                "Telegram rejected TELEGRAM_TOKEN. Send /token to @BotFather to get it again."
            ) from None
        except TelegramError as error:
            raise SettingsError(f"Cannot reach Telegram at {root}: {error}") from error
        with contextlib.suppress(TelegramError):  # the menu is only a convenience
            await app.bot.set_my_commands(_COMMANDS)
        running.push_async_callback(desk.stop)
        await desk.resume()
        await app.start()
        running.push_async_callback(app.stop)
        await app.updater.start_polling(
            allowed_updates=[Update.MESSAGE, Update.CALLBACK_QUERY],
            bootstrap_retries=3,
            error_callback=lambda error: say(f"Telegram: {error}"),
        )
        running.push_async_callback(app.updater.stop)
        say(f"Telegram: ready. Send a chat export to https://t.me/{app.bot.username}")
        await asyncio.Future()
