"""Routes Telegram's updates, each in a task of its own."""

import asyncio
import contextlib
import logging

from telegram import Bot, Message, Update

from adapters.telegram import commands, debating, groups, judging, presses, words
from adapters.telegram.channel import TelegramChannel
from adapters.telegram.files import file_in
from adapters.telegram.forwards import Collector
from adapters.telegram.kept import handed_over
from adapters.telegram.pacing import Pacing
from adapters.telegram.places import caller_of, destination_of
from bot.chat.place import Caller
from bot.chat.platform import DeliveryError
from bot.chat.view import Notice, Reply, View
from bot.commands.context import Office
from bot.records.settings import RefusedError
from bot.views.failures import error_notice
from bot.views.help import FOR_DEBATING

log = logging.getLogger(__name__)

UPDATES = (Update.MESSAGE, Update.EDITED_MESSAGE, Update.CALLBACK_QUERY)
GRACE_SECONDS = 3.0


class Router:
    def __init__(self, office: Office, bot: Bot, channel: TelegramChannel, pacing: Pacing) -> None:
        self._office = office
        self._bot = bot
        self._channel = channel
        self._pacing = pacing
        self._collector = Collector(office, channel)
        self._tasks: set[asyncio.Task[None]] = set()

    async def receive(self, update: Update, _: object = None) -> None:
        task = asyncio.create_task(self._handle(update))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def stop(self) -> None:
        """Telegram will not send these updates again, so they get a moment to finish."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=GRACE_SECONDS)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _handle(self, update: Update) -> None:
        message = update.message or update.edited_message
        try:
            if update.callback_query:
                if pressed := update.effective_message:
                    async with self._in_order(pressed):
                        pass  # what was written before the press is stored by now
                await presses.press(self._office, self._bot, self._channel, update.callback_query)
            elif message:
                await self._on_message(message, edited=update.message is None)
        except DeliveryError as error:
            log.warning("Telegram: a reply was not delivered: %s", error)
        except Exception as error:
            notice = error_notice(error, words.NARROWING)
            with contextlib.suppress(DeliveryError):
                if asked := self._awaiting_answer(update):
                    await self._channel.show(destination_of(asked), notice)

    def _awaiting_answer(self, update: Update) -> Message | None:
        """People who merely talk in a group are not told of the bot's troubles."""
        message = update.effective_message
        if message is None or update.callback_query or message.chat_id > 0:
            return message
        return message if commands.command_in(message, self._bot.username) else None

    async def _on_message(self, message: Message, *, edited: bool) -> None:
        caller, command = caller_of(message), commands.command_in(message, self._bot.username)
        if message.migrate_to_chat_id or message.migrate_from_chat_id:
            async with self._in_order(message):
                await groups.migrate(self._office, message)
        elif caller is None:
            return
        elif command:
            if command.is_mine and not edited and not self._would_crowd(message, command.name):
                await self._on_command(caller, message, command)
        elif caller.place.direct:
            await self._on_private(caller, message, edited=edited)
        elif message.new_chat_members or message.group_chat_created:
            greeting = await groups.greeting(self._office, self._bot, caller, message)
            if greeting and not self._would_crowd(message):
                await self._say(message, greeting, own_words=True)
        else:
            async with self._in_order(message):
                await groups.overhear(self._office, caller, message, edited=edited)
                await debating.keep(self._office, caller, message, edited=edited)
            if not edited:
                await debating.take_as_turn(self._office, self._bot, caller, message)

    async def _on_command(
        self, caller: Caller, message: Message, command: commands.Command
    ) -> None:
        office, bot, typed = self._office, self._bot, command.typed
        replies: list[Reply] = []
        async with self._in_order(message):
            if command.name == "listen":
                replies = await groups.switch_listening(office, bot, caller, typed)
        if command.name == "judge":
            if view := await judging.judge(office, bot, caller, message, typed):
                await self._say(message, view, own_words=isinstance(view, Notice))
            else:
                await self._collector.summarise_now(caller, message, typed)
        elif command.name in FOR_DEBATING:
            await debating.run(office, bot, caller, message, command.name, typed)
        elif command.name == "clear" and caller.place.direct:
            await self._collector.clear(caller, message)
        elif not replies and (reply := await commands.run(office, bot, caller, command)):
            replies = [reply]
        own_words = command.name not in commands.QUOTING_PEOPLE
        for reply in replies:
            await self._channel.answer(destination_of(message), reply, own_words=own_words)

    async def _on_private(self, caller: Caller, message: Message, *, edited: bool) -> None:
        # A voice note, or a forwarded clip, may be one message of an argument that is to follow.
        stands_alone = message.document or not (message.voice or message.forward_origin)
        if stands_alone and (file_id := file_in(message)):
            if not edited:
                async with self._in_order(message):
                    await self._collector.file_arrived(caller.place)
                menu = await judging.summarise_file(self._office, caller, message, file_id)
                await self._say(message, menu)
            return
        if (kept := handed_over(message, caller)) is None:
            return
        # A refusal comes with the summary: once for a whole batch.
        with contextlib.suppress(RefusedError):
            async with self._in_order(message):
                if not edited and await debating.take_as_turn(
                    self._office, self._bot, caller, message
                ):
                    return
                await self._office.admit(caller)
                if not await groups.keep(self._office, caller, kept, edited=edited):
                    return
        if await self._collector.is_last_of_batch(caller, message):
            await self._collector.summarise(caller, message)

    def _in_order(self, message: Message) -> asyncio.Lock:
        """Taken in order of arrival, so that a command finds the messages before it stored."""
        return self._office.locks("arrivals", message.chat_id)

    def _would_crowd(self, message: Message, command: str = "") -> bool:
        """A group takes 20 messages a minute, and a flood of /help must not starve its verdicts."""
        matters = command in ("judge", "listen", "optout", "forgetme", "void", "settings")
        return not matters and message.chat_id < 0 and self._pacing.is_crowded(message.chat_id)

    async def _say(self, message: Message, view: View, *, own_words: bool = False) -> None:
        await self._channel.show(destination_of(message), view, own_words=own_words)
