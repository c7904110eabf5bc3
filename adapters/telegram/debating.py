"""Hands commands and ordinary messages to debates, spars and simulations."""

from dataclasses import replace

from telegram import Bot, Message

from adapters.telegram import words
from adapters.telegram.groups import is_deafened
from adapters.telegram.kept import said_in_group
from adapters.telegram.places import destination_of, replied_to, with_rank
from bot.chat.place import Caller, Place
from bot.commands.context import Installation, Office
from bot.commands.debate import board
from bot.commands.debate.messages import KeptHistory, NewMessages
from bot.commands.spar import turns
from bot.contests import commands
from bot.contests.errands import scene_below
from bot.records.debate import Debate
from bot.records.settings import RefusedError
from bot.views.debate import NOT_ANONYMOUSLY

_PERSONAL = ("spar", "hint", "verdict", "rest")


class TelegramHistory(KeptHistory):
    def __init__(self, bot: Bot, shared: Installation) -> None:
        super().__init__(shared.contests)
        self._bot = bot
        self._listened_to = shared.kept

    async def heard(self, debate: Debate) -> NewMessages:
        """Where the bot listens, it also knows onlookers' names, and can hide them."""
        heard = await super().heard(debate)
        authors = {each.author for each in await self._listened_to.messages(debate.request.place)}
        return replace(heard, people=[*heard.people, *sorted(authors, key=lambda who: who.id)])

    async def obstacle(self, place: Place) -> str | None:
        return words.DEBATE_IN_PRIVACY_MODE if await is_deafened(self._bot, place) else None


async def run(
    office: Office, bot: Bot, caller: Caller, message: Message, name: str, typed: str
) -> None:
    if message.sender_chat and name in _PERSONAL:
        raise RefusedError(NOT_ANONYMOUSLY)
    scene = scene_below(office, await with_rank(bot, caller), destination_of(message))
    await commands.run(office, scene, name, typed)


async def keep(office: Office, caller: Caller, message: Message, *, edited: bool) -> None:
    if not message.sender_chat and (kept := said_in_group(message, caller)):
        scene = scene_below(office, caller, destination_of(message))
        await board.overhear(office, scene, kept, edited=edited)


async def take_as_turn(office: Office, bot: Bot, caller: Caller, message: Message) -> bool:
    """Answers the message if it belongs to a spar. A forward or a file never does."""
    if not message.text or message.forward_origin or message.sender_chat:
        return False
    kept, target = said_in_group(message, caller), replied_to(message)
    assert kept is not None
    to = target.from_user.id if target and target.from_user else None
    said = turns.Said(
        kept.message.id or "",
        message.text,
        (kept.author, *kept.mentioned),
        to_bot=to == bot.id,
        to_another=to not in (None, bot.id, int(caller.id)),
    )
    return await turns.hear(office, scene_below(office, caller, destination_of(message)), said)
