"""Runs python-telegram-bot against the loopback Bot API, and acts as its (invented) users."""

import asyncio
import contextlib

from adapters.settings import load_settings
from adapters.status import BotStatus
from adapters.telegram.service import run_telegram
from tests.chats import as_text
from tests.fakes.bot_api import TOKEN
from tests.fakes.loopback import until

FOOTER = "model call"


@contextlib.asynccontextmanager
async def running(api, shared, **flags):
    api.forget_floods()  # a real restart takes longer than a chat's flood limit
    settings = load_settings(**{"telegram_token": TOKEN, "telegram_api": api.url} | flags)
    said, status = [], BotStatus()
    bot = asyncio.create_task(run_telegram(settings, shared, said.append, status))
    try:
        await until(lambda: said or (bot.done() and bot.result()))
        yield status
    finally:
        bot.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await bot


async def summary_of(api, data=None, sender=7, **fields):
    api.send_file(data or as_text(), sender=sender, **fields)
    return await until(lambda: api.showing("", sender))


async def final_text(message):
    await until(lambda: FOOTER in message.text and "is writing" not in message.text)
    return message.text


def labels(message):
    return [button["text"] for button in message.buttons]
