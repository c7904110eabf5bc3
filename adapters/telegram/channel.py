"""Shows a case in its Telegram message."""

from dataclasses import replace

from telegram import Bot, InlineKeyboardMarkup
from telegram.error import BadRequest, Forbidden, TelegramError

from adapters.telegram.html import html_for
from adapters.telegram.pacing import CHAT_PAUSE
from bot.cases.case import Destination
from bot.cases.channel import DeliveryError, DestinationGoneError
from bot.views.view import View

PLATFORM = "telegram"


class TelegramChannel:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def pause(self, destination: Destination) -> float:
        return CHAT_PAUSE

    async def show(self, destination: Destination, view: View) -> Destination:
        return await self.put(destination, html_for(view))

    async def put(
        self, destination: Destination, html: str, buttons: InlineKeyboardMarkup | None = None
    ) -> Destination:
        """Edit the destination's message, or send one if it has none or that was deleted."""
        assert destination.chat is not None
        try:
            if destination.message and await self._edit(destination, html, buttons):
                return destination
            sent = await self._bot.send_message(
                destination.chat, html, reply_markup=buttons, message_thread_id=destination.topic
            )
        except (Forbidden, BadRequest) as error:
            raise DestinationGoneError(str(error)) from error
        except TelegramError as error:
            raise DeliveryError(str(error)) from error
        return replace(destination, message=sent.id)

    async def _edit(
        self, destination: Destination, html: str, buttons: InlineKeyboardMarkup | None
    ) -> bool:
        try:
            await self._bot.edit_message_text(
                html, destination.chat, destination.message, reply_markup=buttons
            )
        except BadRequest as error:
            return "not modified" in error.message
        return True
