"""Sends each button press to its use case. A button's action is all that it needs to remember."""

import re

from bot.chat.place import Caller, Destination
from bot.chat.view import Notice, Reply, Showing
from bot.commands import history, privacy, settings, verdict
from bot.commands.context import Office
from bot.commands.judge import preview
from bot.contests import commands
from bot.errors import UserError
from bot.views.failures import error_notice

ACTION = r"(?P<action>[a-z]+):(?P<subject>[\w-]+)(?::(?P<value>-?\d{1,6}))?"
_ON_OFFERS = ("judge", "cancel", "agree", "decline")
_CORRECTIONS = ("start", "end", "person", "argument", "chat")


async def press(office: Office, caller: Caller, pressed: Destination, data: str) -> Reply | None:
    """`pressed` is the button's message; its `message` is None if only the caller can see it.

    None means that there is nothing to say, or that the message will be updated by its case.
    """
    try:
        return await _route(office, caller, pressed, data)
    except UserError as error:
        return Reply(error_notice(error, office.narrowing), Showing.BRIEFLY)


async def _route(office: Office, caller: Caller, pressed: Destination, data: str) -> Reply | None:
    found = re.fullmatch(ACTION, data)
    action, subject, value = found.groups("") if found else ("", "", "")
    if action in _ON_OFFERS or (action in _CORRECTIONS and value):
        return await preview.press(office, caller, pressed, action, subject, value)
    if action in commands.ACTIONS:
        return await commands.press(office, caller, pressed, action, subject, value)
    match action:
        case "why" | "saw" | "page" | "deep" | "score" | "appeal":
            return await verdict.press(office, caller, pressed, action, subject, value)
        case "history":
            return await history.history(office, caller, int(value or 0))
        case "settings":
            return await settings.press(office, caller, subject, value)
        case "forget":
            return await privacy.forget(office, caller, subject)
        case "optin":
            return await privacy.opt_in(office, caller, subject)
    return Reply(Notice("That button no longer works."), Showing.BRIEFLY)
