"""Connects the Discord bot and keeps it running."""

from collections.abc import Callable

import aiohttp
import discord

from adapters.discord.client import JuryClient
from adapters.discord.permissions import invite_link
from bot.cases.court import Court
from bot.errors import SettingsError

_PORTAL = "https://discord.com/developers/applications"


async def run_discord(token: str, court: Court, say: Callable[[str], None]) -> None:
    """Runs until it is cancelled."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it joins no calls
    async with JuryClient(court) as client:
        try:
            await client.login(token)
        except discord.LoginFailure:
            raise SettingsError(
                f"Discord rejected DISCORD_TOKEN. Get a new one at {_PORTAL}: Bot › Reset Token."
            ) from None
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            raise SettingsError(f"Cannot reach Discord: {error}") from error
        assert client.application_id is not None
        say(f"Discord: logged in as {client.user}. Add it to a server with this link:")
        say(invite_link(client.application_id))
        try:
            await client.connect()
        except discord.PrivilegedIntentsRequired:
            raise SettingsError(
                f"Discord will not let the bot read messages. At {_PORTAL}, open Bot, turn on "
                "Message Content Intent and save. Then start jurybox again."
            ) from None
