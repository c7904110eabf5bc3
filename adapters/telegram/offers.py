"""An export's way from the sender's file, through its summary, to a case."""

import asyncio
import contextlib
import uuid
from dataclasses import replace
from datetime import UTC, datetime

from telegram import Bot, CallbackQuery, Message, User
from telegram.error import TelegramError

from adapters.background import BackgroundReader
from adapters.telegram.caption import read_caption
from adapters.telegram.channel import PLATFORM, TelegramChannel
from adapters.telegram.files import downloaded
from adapters.telegram.menus import Menu, chats_menu, summary_menu, too_long_menu
from bot.cases.case import Destination, Request
from bot.cases.channel import DeliveryError
from bot.cases.court import Court
from bot.cases.desk import Desk
from bot.cases.hearing import NO_LISTENER
from bot.cases.intake import open_case, preview
from bot.cases.offer import Offer, Offers
from bot.errors import InputError, TooLongError
from bot.transcript.selection.chats import SeveralChatsError
from bot.views.failures import error_notice
from bot.views.summary import intake_progress, privacy_lines, taken_lines
from bot.views.view import Notice, Progress

NARROWING = "Send the file again with a caption such as “last: 200” or “since: 2025-03-14”."
_SPENT = "That button has been used or has expired. Send the file again for a new one."


class OfferDesk:
    def __init__(self, bot: Bot, court: Court, offers: Offers) -> None:
        self.channel = TelegramChannel(bot)
        self._bot = bot
        self._court = court
        self._offers = offers
        self._desk = Desk(court, self.channel, PLATFORM, NARROWING)
        self._reader = BackgroundReader(with_voice_notes=court.listener is not None)

    async def resume(self) -> None:
        for offer in await self._offers.accepted(PLATFORM):
            if await self._court.store.state(offer.request.id):
                await self._offers.drop(offer.request.id)
            else:
                self._submit(offer)
        await self._desk.resume()

    async def stop(self) -> None:
        await self._desk.stop()

    async def receive(self, message: Message, sender: User, file_id: str) -> None:
        # A forwarded file's caption is somebody else's words.
        wishes, motion = read_caption("" if message.forward_origin else message.caption or "")
        request = Request(
            uuid.uuid4().hex,
            destination_of(message),
            datetime.now(UTC),
            sender.full_name,
            str(sender.id),
        )
        await self._present(Offer(request, file_id, wishes, motion))

    async def press(self, query: CallbackQuery, action: str, offer_id: str, number: str) -> None:
        offer = await self._offers.find(offer_id)
        if offer is None or query.message is None:
            await _acknowledge(query, _SPENT)
            return
        if offer.request.asker_id != str(query.from_user.id):
            await _acknowledge(query, "Only the person who sent the file can choose.")
            return
        destination = replace(offer.request.destination, message=query.message.message_id)
        request = replace(offer.request, destination=destination, asked_at=datetime.now(UTC))
        offer = replace(offer, request=request)
        if action == "judge" and offer.providers != self._court.providers:
            await _acknowledge(query, "The jury has changed. Please read the summary again.")
            await self._present(offer)
            return
        if action == "judge" and await self._offers.accept(offer):
            self._submit(offer)
        await _acknowledge(query)
        if action == "cancel":
            await self._offers.drop(offer_id)
            await self.channel.show(destination, Notice("Cancelled. Nothing was sent to a model."))
        elif action == "argument":
            await self._present(replace(offer, wishes=replace(offer.wishes, argument=int(number))))
        elif action == "chat":
            await self._present(replace(offer, wishes=replace(offer.wishes, chat=number)))

    async def _present(self, offer: Offer) -> None:
        menu = await self._menu(offer)
        await self._offers.save(replace(offer, providers=self._court.providers))
        # Judge may have been pressed on the old summary while this one was being prepared.
        if await self._offers.find(offer.request.id):
            await self.channel.put(offer.request.destination, menu.html, menu.buttons)

    async def _menu(self, offer: Offer) -> Menu:
        try:
            async with downloaded(self._bot, offer.file) as path:
                excerpt = await self._reader.excerpt(path, offer.wishes)
        except SeveralChatsError as error:
            return chats_menu(offer.request.id, error)
        listener = self._court.listener
        if excerpt.recording is not None and listener is None:
            raise InputError(NO_LISTENER)
        argument = await asyncio.to_thread(preview, excerpt, offer.wishes, offer.motion)
        try:
            await self._court.check_fit(argument)
        except TooLongError as error:
            return too_long_menu(offer.request.id, error_notice(error, NARROWING).text, excerpt)
        privacy = privacy_lines(excerpt, self._court.panel, listener.model if listener else None)
        summary = [*taken_lines(excerpt, argument), "", *privacy]
        return summary_menu(offer.request.id, summary, excerpt)

    def _submit(self, offer: Offer) -> None:
        self._desk.submit(offer.request, lambda: self._open_case(offer))

    async def _open_case(self, offer: Offer) -> None:
        """If this is cancelled, the offer stays accepted and the next start takes it up."""
        request = offer.request
        try:
            request = await self._tell(request, Progress("Getting it ready for the jury"))
            async with downloaded(self._bot, offer.file) as path:
                excerpt = await self._reader.excerpt(path, offer.wishes)
                if progress := intake_progress(excerpt):
                    request = await self._tell(request, progress)
                await open_case(self._court, request, excerpt, offer.wishes, offer.motion)
        except Exception:
            await self._offers.drop(request.id)
            raise
        await self._offers.drop(request.id)

    async def _tell(self, request: Request, progress: Progress) -> Request:
        try:
            return replace(
                request, destination=await self.channel.show(request.destination, progress)
            )
        except DeliveryError:
            return request


def destination_of(message: Message) -> Destination:
    topic = message.message_thread_id if message.is_topic_message else None
    return Destination(PLATFORM, message.chat_id, topic=topic)


async def _acknowledge(query: CallbackQuery, text: str | None = None) -> None:
    # Telegram refuses an answer to a press that waited out a restart; the press still counts.
    with contextlib.suppress(TelegramError):
        await query.answer(text)
