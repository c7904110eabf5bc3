"""The commands of debates, spars and simulations, and the messages that are a spar's turns."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord import app_commands

from adapters.discord import replies
from adapters.discord.channel import DiscordChannel
from adapters.discord.layout import message_for
from adapters.discord.permissions import check_can_attach, check_can_judge
from adapters.discord.places import author_of, caller_of, destination_below, destination_of
from adapters.discord.posts import as_message, is_spoken, people_named_in
from adapters.discord.replies import send, showing_refusals
from bot.chat.place import Destination
from bot.chat.platform import DeliveryError
from bot.chat.view import Notice, Reply, Showing, View
from bot.commands.context import Office
from bot.commands.debate import board
from bot.commands.spar import turns
from bot.contests import commands
from bot.contests.errands import scene_below
from bot.records.contest import Scene
from bot.transcript.argument import MAX_MOTION
from bot.views.help import FOR_DEBATING

log = logging.getLogger(__name__)

_READING_HISTORY = ("debate", "roundup", "rest")
_MOTION = "What to argue over, such as “Buses should be free”"

Motion = app_commands.Range[str, 1, MAX_MOTION]
Work = Callable[[Scene], Coroutine[Any, Any, None]]


def add_debating(tree: app_commands.CommandTree, office: Office, channel: DiscordChannel) -> None:
    async def run(interaction: discord.Interaction, name: str, motion: str = "") -> None:
        await _answer(interaction, channel, name, lambda s: commands.run(office, s, name, motion))

    @tree.command(description=FOR_DEBATING["debate"])
    @app_commands.describe(
        motion=f"{_MOTION}. Leave it out to see the current debate.",
        round_length="A time limit for each round, such as “30 min” or “1 day”",
    )
    @showing_refusals
    async def debate(
        interaction: discord.Interaction,
        motion: Motion | None = None,
        round_length: str | None = None,
    ) -> None:
        if motion:
            check_can_attach(interaction)  # for each round's page
        await _answer(
            interaction,
            channel,
            "debate",
            lambda scene: board.open_debate(office, scene, motion or "", round_length),
        )

    def add_with_motion(name: str) -> None:
        @tree.command(name=name, description=FOR_DEBATING[name])
        @app_commands.describe(motion=_MOTION)
        @showing_refusals
        async def command(interaction: discord.Interaction, motion: Motion) -> None:
            await run(interaction, name, motion)

    def add_plain(name: str) -> None:
        @tree.command(name=name, description=FOR_DEBATING[name])
        @showing_refusals
        async def command(interaction: discord.Interaction) -> None:
            await run(interaction, name)

    for name in ("spar", "simulate"):
        add_with_motion(name)
    for name in ("roundup", "rest", "archive", "hint", "verdict"):
        add_plain(name)


async def _answer(
    interaction: discord.Interaction, channel: DiscordChannel, name: str, work: Work
) -> None:
    """Refusals are private and the rest is public, so it defers only if the work is slow."""
    check_can_judge(interaction, reads_history=name in _READING_HISTORY)
    responding, here = asyncio.Lock(), destination_of(interaction)

    async def post(view: View) -> Destination:
        async with responding:
            if interaction.response.is_done():
                await send(interaction, Reply(Notice("See below."), Showing.INSTEAD))
                return await channel.show(here, view)
            response = await interaction.response.send_message(**message_for(view))
        message_id = response.message_id or (await interaction.original_response()).id
        return channel.answering(interaction, message_id)

    working = asyncio.create_task(work(Scene(caller_of(interaction), here, post)))
    await asyncio.wait([working], timeout=replies.PATIENCE_SECONDS)
    async with responding:
        if not (working.done() or interaction.response.is_done()):
            await interaction.response.defer(ephemeral=True, thinking=True)
    await working


async def overhear(office: Office, bot_id: int, post: discord.Message) -> None:
    if post.guild is None or post.author.bot or not is_spoken(post):
        return
    people = people_named_in(post)
    replied = post.reference.resolved if post.reference else None
    to = replied.author.id if isinstance(replied, discord.Message) else None
    said = turns.Said(
        str(post.id),
        as_message(post, people).text,
        list(people.values()),
        to_bot=to == bot_id,
        to_another=to not in (None, bot_id, post.author.id),
    )
    try:
        await turns.hear(
            office, scene_below(office, author_of(post), destination_below(post)), said
        )
    except DeliveryError as error:
        log.warning("Discord: a reply was not delivered: %s", error)
