"""Connects the Discord bot and keeps it running."""

import asyncio

import aiohttp
import discord

from adapters.discord.api import use_api
from adapters.discord.client import JuryClient
from adapters.discord.permissions import invite_link
from adapters.discord.settings import DiscordSettings
from adapters.plugin import Launch
from bot import app
from bot.errors import SettingsError

_PORTAL = "https://discord.com/developers/applications"


async def run_discord(settings: DiscordSettings, launch: Launch) -> None:
    """Run the bot until it is cancelled."""
    shared, say, status, gateway = launch.shared, launch.say, launch.status, launch.gateway
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it joins no calls
    assert settings.discord_token is not None
    token = settings.discord_token.get_secret_value().strip()
    async with JuryClient(shared, gateway=gateway) as client:
        status.is_up = lambda: client.is_connected
        try:
            await use_api(settings.discord_api, token)
            await client.login(token)
        except discord.LoginFailure:
            raise SettingsError(
                f"Discord rejected DISCORD_TOKEN. Get a new one at {_PORTAL}: Bot › Reset Token."
            ) from None
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            raise SettingsError(f"Cannot reach Discord: {error}") from error
        if not gateway:
            status.is_up = lambda: True
            say(f"Discord: working for {client.user}.")
            await asyncio.Future()
        assert client.application_id is not None
        say(f"Discord: logged in as {client.user}. Add it to a server with this link:")
        say(invite_link(client.application_id))
        try:
            async with app.keeping_time(client.context):
                await client.connect()
        except discord.PrivilegedIntentsRequired:
            raise SettingsError(
                f"Discord will not let the bot read messages. At {_PORTAL}, open Bot, turn on "
                "Message Content Intent and save. Then start jurybox again."
            ) from None
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            raise SettingsError(f"Cannot reach Discord: {error}") from error
