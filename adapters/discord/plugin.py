"""Discord's row in `adapters.platforms`."""

from adapters.discord.settings import DiscordSettings
from adapters.plugin import CheckResult, Credential, Launch, PlatformPlugin


async def _run(settings: DiscordSettings, launch: Launch) -> None:
    from adapters.discord.client import run_discord

    await run_discord(settings, launch)


async def _check(settings: DiscordSettings) -> list[CheckResult]:
    from adapters.discord.check import check_discord

    return await check_discord(settings)


_TOKEN = Credential(
    "DISCORD_TOKEN",
    "Discord token",
    "At https://discord.com/developers/applications choose New Application, then Bot.\n"
    "Turn on Message Content Intent and save. Then choose Reset Token and copy it.",
    r"[\w-]+\.[\w-]+\.[\w-]+",
)
DISCORD = PlatformPlugin("discord", DiscordSettings, _TOKEN, _run, _check)
