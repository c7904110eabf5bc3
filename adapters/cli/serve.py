"""`jurybox serve`: runs the bots until it is told to stop."""

import asyncio
import contextlib
import logging
import signal

from adapters.cli.source import say
from adapters.settings import Settings
from bot.errors import SettingsError, UserError


def run_serve(settings: Settings) -> None:
    if not (settings.discord_token or settings.telegram_token):
        raise SettingsError(
            "There is no bot to run. Set DISCORD_TOKEN or TELEGRAM_TOKEN, in the environment "
            "or in a .env file in this folder. The README says where to get them."
        )
    # At INFO, the HTTP client logs Telegram's URLs, which hold the token.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    with contextlib.suppress(asyncio.CancelledError):
        asyncio.run(_serve(settings))
    say("Stopped.")


async def _serve(settings: Settings) -> None:
    from adapters.cli.wiring import open_court
    from adapters.discord.service import run_discord
    from adapters.telegram.service import run_telegram
    from storage.offers import SqlOffers

    async with open_court(settings, toy_fallback=False) as (court, engine):
        _stop_on_signals()
        try:
            async with asyncio.TaskGroup() as bots:
                if token := settings.discord_token:
                    bots.create_task(run_discord(token.get_secret_value().strip(), court, say))
                if token := settings.telegram_token:
                    api = str(settings.telegram_api or "")
                    secret = token.get_secret_value().strip()
                    bots.create_task(run_telegram(secret, api, court, SqlOffers(engine), say))
        except* UserError as problems:
            raise problems.exceptions[0] from None


def _stop_on_signals() -> None:
    serving = asyncio.current_task()
    assert serving is not None
    with contextlib.suppress(NotImplementedError):  # Windows, where Ctrl+C works without this
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, serving.cancel)
