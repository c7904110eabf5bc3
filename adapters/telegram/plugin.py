"""Telegram's row in `adapters.platforms`."""

from adapters.plugin import CheckResult, Credential, Launch, PlatformPlugin
from adapters.telegram.settings import TelegramSettings


async def _run(settings: TelegramSettings, launch: Launch) -> None:
    from adapters.telegram.service import run_telegram

    await run_telegram(settings, launch)


async def _check(settings: TelegramSettings) -> list[CheckResult]:
    from adapters.telegram.check import check_telegram

    return await check_telegram(settings)


_TOKEN = Credential(
    "TELEGRAM_TOKEN",
    "Telegram token",
    "Send /newbot to https://t.me/BotFather and copy the token from its answer.",
    r"\d+:[\w-]+",
)
TELEGRAM = PlatformPlugin("telegram", TelegramSettings, _TOKEN, _run, _check)
