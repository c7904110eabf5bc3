"""Checks the Discord token and intent over HTTP, which leaves a running bot undisturbed."""

import asyncio

import aiohttp
import discord
from discord.http import HTTPClient

from adapters.discord.api import use_api
from adapters.discord.permissions import invite_link
from adapters.discord.settings import DiscordSettings
from adapters.plugin import CheckResult, Level
from bot.errors import SettingsError

_SUBJECT = "Discord"
_PORTAL = "https://discord.com/developers/applications"
_SECONDS = 20


async def check_discord(settings: DiscordSettings) -> list[CheckResult]:
    assert settings.discord_token is not None
    token = settings.discord_token.get_secret_value().strip()
    http = HTTPClient(asyncio.get_running_loop())
    try:
        await use_api(settings.discord_api, token)
        async with asyncio.timeout(_SECONDS):
            user = await http.static_login(token)
            application = await http.application_info()
    except SettingsError as error:
        return [CheckResult(Level.FAIL, _SUBJECT, str(error))]
    except (discord.LoginFailure, ValueError):  # the latter for what no header can carry
        text = f"DISCORD_TOKEN was rejected. Get a new one at {_PORTAL}: Bot › Reset Token."
        return [CheckResult(Level.FAIL, _SUBJECT, text)]
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        cause = f"HTTP {error.status}" if isinstance(error, discord.HTTPException) else str(error)
        text = f"Cannot be reached ({cause or 'no answer'}). Check the network, or try again later."
        return [CheckResult(Level.FAIL, _SUBJECT, text)]
    finally:
        await http.close()
    page = f"{_PORTAL}/{application['id']}"
    link = invite_link(int(application["id"]))
    findings = [
        CheckResult(
            Level.OK, _SUBJECT, f"The bot is {user['username']}. Add it to a server: {link}"
        ),
        _intent(application.get("flags", 0), page),
    ]
    if application.get("interactions_endpoint_url"):
        text = (
            f"Commands go to another program. Clear Interactions Endpoint URL at {page}/information"
        )
        findings.append(CheckResult(Level.FAIL, _SUBJECT, text))
    return findings


def _intent(flags: int, page: str) -> CheckResult:
    allowing = discord.ApplicationFlags(
        gateway_message_content=True, gateway_message_content_limited=True
    )
    if flags & allowing.value:
        return CheckResult(Level.OK, _SUBJECT, "Message Content Intent is on.")
    text = f"The bot cannot read messages. Turn on Message Content Intent, and save, at {page}/bot"
    return CheckResult(Level.FAIL, _SUBJECT, text)
