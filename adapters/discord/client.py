"""The Discord client, put together."""

import discord
from discord import app_commands

from adapters.discord.buttons import AnyButton
from adapters.discord.channel import DiscordChannel
from adapters.discord.commands import add_commands
from adapters.discord.debate_history import DiscordHistory
from adapters.discord.debating import add_debating, overhear
from adapters.discord.judging import add_judging
from adapters.discord.places import PLATFORM
from adapters.discord.replies import NARROWING, send_error
from adapters.discord.sources import DiscordSources
from bot import app
from bot.commands.context import Installation, Office


class JuryClient(discord.AutoShardedClient):
    def __init__(
        self, shared: Installation, *, gateway: bool = True, shards: int | None = None
    ) -> None:
        """Without `shards`, it opens as many as Discord recommends. A worker has no `gateway`."""
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, message_content=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shards,
        )
        channel = DiscordChannel(self)
        sources = DiscordSources(self, with_voice_notes=shared.court.listener is not None)
        self.office = Office(shared, PLATFORM, channel, sources, NARROWING, DiscordHistory(self))
        self._gateway = gateway
        self._connected: set[int] = set()
        # Installed by a user, or in a direct message, the bot would have no history to read.
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(_on_command_error)
        add_judging(self.tree, self.office, channel)
        add_debating(self.tree, self.office, channel)
        add_commands(self.tree, self.office)
        self.add_dynamic_items(AnyButton)

    @property
    def is_connected(self) -> bool:
        return len(self._connected) == self.shard_count

    async def setup_hook(self) -> None:
        if self._gateway:
            await self.tree.sync()
        await app.take_up(self.office, gateway=self._gateway)

    async def on_message(self, post: discord.Message) -> None:
        assert self.user is not None
        await overhear(self.office, self.user.id, post)

    async def on_shard_ready(self, shard: int) -> None:
        self._connected.add(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._connected.add(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._connected.discard(shard)

    async def close(self) -> None:
        self._connected.clear()
        await self.office.desk.stop()
        await super().close()


async def _on_command_error(
    interaction: discord.Interaction, error: app_commands.AppCommandError
) -> None:
    cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
    await send_error(interaction, cause)
