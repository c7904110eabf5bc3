"""Routes Telegram's updates."""

import contextlib
import logging
from typing import Any

from telegram import Message, Update
from telegram.ext import (
    Application,
    CallbackQueryHandler,
    CommandHandler,
    ContextTypes,
    MessageHandler,
    filters,
)

from adapters.telegram import caption
from adapters.telegram.menus import BUTTON
from adapters.telegram.offers import NARROWING, OfferDesk, destination_of
from bot.cases.channel import DeliveryError
from bot.views.failures import error_notice
from bot.views.view import Notice

log = logging.getLogger(__name__)

_WELCOME = """\
I settle arguments. Send me a chat export as a file, and a jury of AI models that never sees \
a name decides who argued better.

WhatsApp: open the chat › ⋮ or its name › Export chat › Without media › share it to me.
Telegram Desktop: open the chat › ⋮ › Export chat history › format JSON › send me result.json.
I also read Signal, Discord, Slack, Messenger, Instagram and iMessage exports, captions, \
recordings, and text files with lines like “Ana: what she said”.

You get a summary first, and nothing goes to a model until you press Judge. Options: /help"""
_HELP = f"""\
Send me a chat export as a file. I take its latest argument and show a summary with a Judge button.

To steer me, give the file a caption with any of these lines:
{caption.HELP}"""
_SEND_A_FILE = "I need the chat as a file. Send /start to see how to export one."
_ASK_IN_PRIVATE = "I cannot read a group's past. Export this chat and send me the file in private."


def add_handlers(app: Application[Any, Any, Any, Any, Any, Any], desk: OfferDesk) -> None:
    def answer(text: str) -> Any:
        async def handle(update: Update, _: ContextTypes.DEFAULT_TYPE) -> None:
            assert update.message is not None
            await desk.channel.show(destination_of(update.message), Notice(text))

        return handle

    async def on_file(update: Update, _: ContextTypes.DEFAULT_TYPE) -> None:
        message = update.message
        assert message is not None
        file = message.document or message.audio or message.video or message.voice
        if file and message.from_user:
            await desk.receive(message, message.from_user, file.file_id)

    async def on_button(update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
        if update.callback_query and context.match:
            await desk.press(update.callback_query, *context.match.groups(""))

    async def on_error(update: object, context: ContextTypes.DEFAULT_TYPE) -> None:
        error = context.error
        message = update.effective_message if isinstance(update, Update) else None
        if error is None or isinstance(error, DeliveryError) or not isinstance(message, Message):
            log.warning("Telegram: %s", error)
            return
        with contextlib.suppress(DeliveryError):
            await desk.channel.show(destination_of(message), error_notice(error, NARROWING))

    # Edits and forwards of a command would otherwise run it again.
    typed = filters.UpdateType.MESSAGE & ~filters.FORWARDED
    private = filters.UpdateType.MESSAGE & filters.ChatType.PRIVATE
    files = filters.Document.ALL | filters.AUDIO | filters.VIDEO | filters.VOICE
    app.add_handlers(
        [
            CommandHandler("start", answer(_WELCOME), typed & private),
            CommandHandler("help", answer(_HELP), typed & private),
            CommandHandler(["start", "help", "judge"], answer(_ASK_IN_PRIVATE), typed & ~private),
            MessageHandler(private & files, on_file),
            MessageHandler(private & ~filters.StatusUpdate.ALL, answer(_SEND_A_FILE)),
            CallbackQueryHandler(on_button, BUTTON),
        ]
    )
    app.add_error_handler(on_error)
