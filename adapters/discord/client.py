"""The Discord client, put together."""

import logging

import discord
from discord import app_commands

from adapters.discord.channel import DiscordChannel
from adapters.discord.commands import add_commands, any_button
from adapters.discord.debate_history import DiscordHistory
from adapters.discord.judging import add_judging
from adapters.discord.places import PLATFORM, author_of, destination_below
from adapters.discord.posts import as_message, is_spoken, people_named_in
from adapters.discord.replies import NARROWING, send_error
from adapters.discord.sources import DiscordSources
from bot import app
from bot.chat.platform import DeliveryError, Event, Platform
from bot.commands.context import Context
from bot.commands.spar import turns
from bot.services.resources import Resources

log = logging.getLogger(__name__)

_HOW_TO_ASK = (
    "In a thread or forum post, type /judge and I judge all of it.",
    "In a channel, /judge finds the latest argument and shows it to you first.",
    "To choose where it starts, hold or right-click a message, then Apps › Judge from here.",
    "For an argument from another app, type /judge and attach its exported chat under “file”.",
)


class JuryClient(discord.AutoShardedClient):
    def __init__(
        self, shared: Resources, *, gateway: bool = True, shards: int | None = None
    ) -> None:
        """Set up the commands. Without `shards`, it opens as many as Discord recommends."""
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, message_content=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shards,
        )
        channel = DiscordChannel(self)
        sources = DiscordSources(self, with_voice_notes=shared.transcriber is not None)
        platform = Platform(
            PLATFORM, channel, sources, DiscordHistory(self), NARROWING, lambda _: _HOW_TO_ASK
        )
        self.context = Context(shared, platform)
        self._gateway = gateway
        self._connected: set[int] = set()
        # Installed by a user, or in a direct message, the bot would have no history to read.
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(_on_command_error)
        add_judging(self.tree, self.context, channel)
        add_commands(self.tree, self.context, channel)
        self.add_dynamic_items(any_button(self.context))

    @property
    def is_connected(self) -> bool:
        return len(self._connected) == self.shard_count

    async def setup_hook(self) -> None:
        if self._gateway:
            await self.tree.sync()
        await app.start_jobs(self.context, gateway=self._gateway)

    async def on_message(self, post: discord.Message) -> None:
        assert self.user is not None
        await _offer_to_spar(self.context, self.user.id, post)

    async def on_shard_ready(self, shard: int) -> None:
        self._connected.add(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._connected.add(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._connected.discard(shard)

    async def close(self) -> None:
        self._connected.clear()
        await self.context.jobs.stop()
        await super().close()


async def _on_command_error(
    interaction: discord.Interaction, error: app_commands.AppCommandError
) -> None:
    cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
    await send_error(interaction, cause)


async def _offer_to_spar(context: Context, bot_id: int, post: discord.Message) -> None:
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
        await turns.take_turn(
            context,
            Event.below(context.platform.channel, author_of(post), destination_below(post)),
            said,
        )
    except DeliveryError as error:
        log.warning("Discord: a reply was not delivered: %s", error)
