"""The commands that both bots have."""

from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord import app_commands

from adapters.discord.places import caller_of
from adapters.discord.replies import answer, send, showing_refusals
from bot.chat.place import Caller
from bot.chat.view import Reply
from bot.commands import history, privacy, settings
from bot.commands.context import Office
from bot.views.help import FOR_ADMINS, FOR_EVERYONE, help_reply

UseCase = Callable[[Office, Caller], Coroutine[Any, Any, Reply]]

_WITHOUT_OPTIONS: dict[str, UseCase] = {
    "record": history.record,
    "history": history.history,
    "privacy": privacy.privacy,
    "optout": privacy.opt_out,
    "forgetme": privacy.ask_to_forget,
}
_HOW_TO_ASK = (
    "In a thread or forum post, type /judge and I judge all of it.",
    "In a channel, /judge finds the latest argument and shows it to you first.",
    "To choose where it starts, hold or right-click a message, then Apps › Judge from here.",
    "For an argument from another app, type /judge and attach its exported chat under “file”.",
)


def add_commands(tree: app_commands.CommandTree, office: Office) -> None:
    for name, use_case in _WITHOUT_OPTIONS.items():
        _add_plain(tree, office, name, use_case)

    @tree.command(name="help", description=FOR_EVERYONE["help"])
    async def show_help(interaction: discord.Interaction) -> None:
        await send(interaction, help_reply(_HOW_TO_ASK))

    @tree.command(description=FOR_ADMINS["void"])
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(number="The verdict's number in /history")
    @showing_refusals
    async def void(interaction: discord.Interaction, number: int) -> None:
        await answer(interaction, history.void(office, caller_of(interaction), number))

    @tree.command(name="settings", description=FOR_ADMINS["settings"])
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(language="The language of the reasons, such as Spanish, or “auto”")
    @showing_refusals
    async def show_settings(interaction: discord.Interaction, language: str | None = None) -> None:
        await answer(interaction, settings.show(office, caller_of(interaction), language))


def _add_plain(
    tree: app_commands.CommandTree, office: Office, name: str, use_case: UseCase
) -> None:
    @tree.command(name=name, description=FOR_EVERYONE[name])
    @showing_refusals
    async def command(interaction: discord.Interaction) -> None:
        await answer(interaction, use_case(office, caller_of(interaction)))
