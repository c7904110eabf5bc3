"""Reaches Discord's API, or the server that JURYBOX_DISCORD_API names in its place."""

import asyncio

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route
from pydantic import HttpUrl
from yarl import URL

from bot.errors import SettingsError

PORTAL = "https://discord.com/developers/applications"
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # of any request
_SECONDS = 15


async def use_api(root: HttpUrl | None, token: str) -> None:
    """Send all of this process's Discord traffic to `root`, if there is one.

    Raises `SettingsError` if no Discord answers there, and `LoginFailure` if it rejects the token.
    """
    if root is None:
        return
    if root.username or root.password or root.query is not None or root.fragment is not None:
        raise SettingsError("JURYBOX_DISCORD_API must be a URL without a login, a ? or a #.")
    Route.BASE = f"{str(root).rstrip('/')}/api/v10"
    http = HTTPClient(asyncio.get_running_loop())
    try:
        async with asyncio.timeout(_SECONDS):
            await http.static_login(token)
            gateway = await http.request(Route("GET", "/gateway/bot"))
        # discord.py returns to this address whenever it cannot resume a session.
        DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway["url"])
    except discord.HTTPException as error:
        raise _unusable(f"HTTP {error.status}") from None
    except (aiohttp.ClientError, OSError) as error:
        raise _unusable(str(error) or "no answer") from None
    except (KeyError, TypeError, ValueError):
        raise _unusable("the answer is not Discord's JSON, sent as application/json") from None
    finally:
        await http.close()


def _unusable(cause: str) -> SettingsError:
    return SettingsError(
        f"Cannot reach Discord's API at {Route.BASE} ({cause}). "
        "Check JURYBOX_DISCORD_API: it is the server's root URL, without /api/v10."
    )
