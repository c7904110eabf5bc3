"""Reads commands, and hands those that both bots have to their use cases."""

import contextlib
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from telegram import Bot, BotCommandScopeAllGroupChats, Message
from telegram.error import TelegramError

from adapters.telegram import words
from adapters.telegram.places import with_rank
from bot.chat.place import Caller
from bot.chat.view import Reply
from bot.commands import history, privacy, settings
from bot.commands.context import Office
from bot.text import WORD_JOINER
from bot.views.help import FOR_ADMINS, FOR_DEBATING, FOR_EVERYONE, IN_GROUPS_ONLY, help_reply

QUOTING_PEOPLE = ("record", "history", "void")  # the other commands' replies hold no names

_COMMAND = re.compile(r"/([A-Za-z]\w*)(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)
_NUMBER = re.compile(r"(?:no\.?|#)? *(\d{1,9})", re.IGNORECASE)
_PLAIN: dict[str, Callable[[Office, Caller], Awaitable[Reply]]] = {
    "record": history.record,
    "history": history.history,
    "privacy": privacy.privacy,
    "optout": privacy.opt_out,
    "forgetme": privacy.ask_to_forget,
}


@dataclass(frozen=True)
class Command:
    name: str
    typed: str  # whatever follows the name
    is_mine: bool


def command_in(message: Message, username: str) -> Command | None:
    """A forwarded command is only somebody's words."""
    # A command that was copied from one of the bot's messages may have a joiner in it.
    found = _COMMAND.fullmatch((message.text or message.caption or "").replace(WORD_JOINER, ""))
    if found is None or message.forward_origin:
        return None
    name, addressee, typed = found.groups("")
    return Command(name.lower(), typed.strip(), addressee.lower() in ("", username.lower()))


async def run(office: Office, bot: Bot, caller: Caller, command: Command) -> Reply | None:
    """None for a command that may be meant for another bot in the group."""
    direct = caller.place.direct
    match command.name:
        case "start":
            return Reply(words.WELCOME)
        case "help":
            return help_reply(words.HOW_IN_PRIVATE if direct else words.HOW_IN_GROUPS)
        case "settings":
            return await settings.show(office, await with_rank(bot, caller), command.typed or None)
        case "void":
            found = _NUMBER.fullmatch(command.typed)
            number = int(found[1]) if found else None
            return await history.void(office, await with_rank(bot, caller), number)
        case name if name in _PLAIN:
            return await _PLAIN[name](office, caller)
    return Reply(words.UNKNOWN_COMMAND) if direct else None


async def publish_menus(bot: Bot) -> None:
    shared = FOR_EVERYONE | FOR_ADMINS
    alone = {name: text for name, text in FOR_DEBATING.items() if name not in IN_GROUPS_ONLY}
    with contextlib.suppress(TelegramError):  # the menus are only a convenience
        await bot.set_my_commands(list((words.COMMANDS_IN_PRIVATE | alone | shared).items()))
        await bot.set_my_commands(
            list((words.COMMANDS_IN_GROUPS | FOR_DEBATING | shared).items()),
            BotCommandScopeAllGroupChats(),
        )
