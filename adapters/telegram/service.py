"""Connects the Telegram bot and keeps it running."""

import asyncio
import contextlib
import logging

from telegram import LinkPreviewOptions, Update
from telegram.constants import ParseMode
from telegram.error import InvalidToken, TelegramError
from telegram.ext import Application, Defaults, TypeHandler

from adapters.plugin import Launch
from adapters.telegram.channel import TelegramChannel
from adapters.telegram.commands import publish_menus
from adapters.telegram.debating import TelegramHistory
from adapters.telegram.pacing import Pacing
from adapters.telegram.places import PLATFORM
from adapters.telegram.router import Router
from adapters.telegram.settings import TelegramSettings
from adapters.telegram.sources import TelegramSources
from adapters.telegram.updates import PollRequests, polling, webhook
from adapters.telegram.words import NARROWING, how_to_ask
from bot.app import keeping_time, start_jobs
from bot.chat.platform import Platform
from bot.commands.context import Context
from bot.errors import SettingsError


async def run_telegram(settings: TelegramSettings, launch: Launch) -> None:
    """Run the bot until it is cancelled."""
    shared, say, status, gateway = launch.shared, launch.say, launch.status, launch.gateway
    assert settings.telegram_token is not None
    _keep_logs_discreet()
    root, pacing, polls = settings.telegram_root, Pacing(), PollRequests()
    app = (
        Application.builder()
        .token(settings.telegram_token.get_secret_value().strip())
        .base_url(f"{root}/bot")
        .base_file_url(f"{root}/file/bot")
        .defaults(Defaults(ParseMode.HTML, link_preview_options=LinkPreviewOptions(True)))
        .rate_limiter(pacing)
        .get_updates_request(polls)
        .build()
    )
    bot, updater = app.bot, app.updater
    assert updater is not None
    channel = TelegramChannel(bot, shared.stores.settings)
    sources, history = TelegramSources(bot, shared), TelegramHistory(bot, shared)
    context = Context(shared, Platform(PLATFORM, channel, sources, history, NARROWING, how_to_ask))
    router = Router(context, bot, channel, pacing)
    app.add_handler(TypeHandler(Update, router.receive))
    async with contextlib.AsyncExitStack() as running:
        running.push_async_callback(bot.shutdown)
        try:
            await running.enter_async_context(app)
        except InvalidToken:  # its text holds the token
            raise SettingsError(
                "Telegram rejected TELEGRAM_TOKEN. Send /token to @BotFather to get it again."
            ) from None
        except TelegramError as error:
            raise SettingsError(f"Cannot reach Telegram at {root}: {error}") from error
        running.push_async_callback(context.jobs.stop)
        await start_jobs(context, gateway=gateway)
        if not gateway:
            status.is_up = lambda: True
            say(f"Telegram: working for @{bot.username}.")
            await asyncio.Future()
        await publish_menus(bot)
        running.push_async_callback(router.stop)
        await app.start()
        running.push_async_callback(app.stop)
        if settings.telegram_webhook:
            await running.enter_async_context(webhook(settings, bot, router))
        else:
            await running.enter_async_context(polling(updater, say))
        await running.enter_async_context(keeping_time(context))
        status.is_up = lambda: app.running and not polls.failing
        link = f"https://t.me/{bot.username}"
        say(f"Telegram: ready at {link}. To add it to a group: {link}?startgroup=true")
        await asyncio.Future()


def _keep_logs_discreet() -> None:
    """Silence the libraries below WARNING, where they log whole updates and the token."""
    for library in ("httpx", "httpcore", "telegram"):
        logging.getLogger(library).setLevel(logging.WARNING)
    logging.getLogger("telegram.ext.ExtBot").addFilter(_quotes_no_update)


def _quotes_no_update(record: logging.LogRecord) -> bool:
    return "Received data was" not in str(record.msg)
