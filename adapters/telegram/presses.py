"""Hands a button press to the core, and shows the reply where it belongs."""

import asyncio
import contextlib

from telegram import Bot, CallbackQuery
from telegram.error import TelegramError

from adapters.telegram.channel import TelegramChannel
from adapters.telegram.html import utf16_length
from adapters.telegram.places import at_message, destination_of, presser
from bot import app
from bot.chat.view import Notice, Reply, Showing
from bot.commands.context import Context

PATIENCE_SECONDS = 2.0  # the button shows a spinner until the press is answered
_MOST_ALERT_UNITS = 200


async def press(context: Context, bot: Bot, channel: TelegramChannel, query: CallbackQuery) -> None:
    message, data = query.message, query.data or ""
    if message is None:
        await _acknowledge(query)
        return
    action, below = app.button_action(data), destination_of(message)
    pressed = at_message(below, message.message_id)

    async def act() -> Reply | None:
        caller = await presser(bot, query.from_user, message, rank=not action.same_for_all)
        return await app.press(context, caller, pressed, data)

    acting = asyncio.create_task(act())
    try:
        await asyncio.wait([acting], timeout=PATIENCE_SECONDS)
        alert = _alert(acting.result()) if acting.done() and not acting.exception() else None
        answered = await _acknowledge(query, alert)
        reply = await acting
    finally:
        acting.cancel()
    if reply and not (alert and answered):
        where = pressed if reply.showing is Showing.INSTEAD else below
        await channel.answer(where, reply, own_words=action.names_nobody)


def _alert(reply: Reply | None) -> str | None:
    if reply and reply.showing is Showing.BRIEFLY and isinstance(reply.view, Notice):
        return reply.view.text if utf16_length(reply.view.text) <= _MOST_ALERT_UNITS else None
    return None


async def _acknowledge(query: CallbackQuery, alert: str | None = None) -> bool:
    # Telegram refuses an answer to a press that waited out a restart; the press still counts.
    with contextlib.suppress(TelegramError):
        await query.answer(alert, show_alert=alert is not None)
        return True
    return False
