"""The Discord client, put together."""

import discord
from discord import app_commands

from adapters.discord.buttons import AnyButton
from adapters.discord.channel import DiscordChannel
from adapters.discord.commands import add_commands
from adapters.discord.judging import add_judging
from adapters.discord.places import PLATFORM
from adapters.discord.replies import NARROWING, send_error
from adapters.discord.sources import DiscordSources
from bot.office import admission
from bot.office.office import Installation, Office


class JuryClient(discord.Client):
    def __init__(self, shared: Installation) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, message_content=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        channel = DiscordChannel(self)
        sources = DiscordSources(self, with_voice_notes=shared.court.listener is not None)
        self.office = Office(shared, PLATFORM, channel, sources, NARROWING)
        self.is_connected = False
        # Installed by a user, or in a direct message, the bot would have no history to read.
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(_on_command_error)
        add_judging(self.tree, self.office, channel)
        add_commands(self.tree, self.office)
        self.add_dynamic_items(AnyButton)

    async def setup_hook(self) -> None:
        await self.tree.sync()
        await admission.resume(self.office)

    async def on_ready(self) -> None:
        self.is_connected = True

    async def on_resumed(self) -> None:
        self.is_connected = True

    async def on_disconnect(self) -> None:
        self.is_connected = False

    async def close(self) -> None:
        self.is_connected = False
        await self.office.desk.stop()
        await super().close()


async def _on_command_error(
    interaction: discord.Interaction, error: app_commands.AppCommandError
) -> None:
    cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
    await send_error(interaction, cause)
