"""Answers interactions, privately where that is asked for."""

import asyncio
import contextlib
import functools
import io
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeAlias
from weakref import WeakSet

import discord

from adapters.discord.layout import message_for
from adapters.discord.permissions import check_can_attach
from bot.chat.view import Card, Reply, Showing, TextFile
from bot.errors import UserError
from bot.views.refusals import error_notice

NARROWING = "Type /judge again and give its “last” option a number of messages."
PATIENCE_SECONDS = 1.5
_SENDING: WeakSet[asyncio.Task[Any]] = WeakSet()

Options = ParamSpec("Options")
Callback: TypeAlias = Callable[Concatenate[discord.Interaction, Options], Coroutine[Any, Any, None]]


def showing_refusals(command: Callback[Options]) -> Callback[Options]:
    """Answer with what a user can fix, and leave only faults to the command tree's handler."""

    @functools.wraps(command)
    async def run(
        interaction: discord.Interaction, /, *args: Options.args, **kwargs: Options.kwargs
    ) -> None:
        try:
            await command(interaction, *args, **kwargs)
        except UserError as error:
            await send_error(interaction, error)

    return run


async def send(interaction: discord.Interaction, reply: Reply) -> None:
    _SENDING.update(filter(None, [asyncio.current_task()]))
    layout, private = message_for(reply.view), reply.showing is not Showing.PUBLICLY
    if file := reply.file:
        check_can_attach(interaction)
    elif isinstance(reply.view, Card) and interaction.app_permissions.attach_files:
        file = reply.view.file
    files = [attachment(file)] if file else []
    if not interaction.response.is_done():
        await interaction.response.send_message(**layout, files=files, ephemeral=private)
    elif reply.showing is Showing.INSTEAD or interaction.message is None:
        # A command's own response is its "thinking…"; a button's is the message that it is on.
        await interaction.edit_original_response(**layout, attachments=files)
    else:
        await interaction.followup.send(**layout, files=files, ephemeral=private)


async def finish_sending() -> None:
    """Give the answers that are on their way a moment, before the connection closes under them."""
    if sending := [task for task in _SENDING if not task.done()]:
        await asyncio.wait(sending, timeout=PATIENCE_SECONDS)


async def send_error(interaction: discord.Interaction, error: Exception) -> None:
    notice = error_notice(error, NARROWING)
    with contextlib.suppress(discord.HTTPException):
        await send(interaction, Reply(notice, Showing.PRIVATELY))


def attachment(file: TextFile) -> discord.File:
    return discord.File(io.BytesIO(file.text.encode(errors="replace")), file.name)
