"""Gets Telegram's updates to the router: by long polling, or through a webhook."""

import contextlib
import hmac
import secrets
from collections.abc import AsyncIterator, Callable
from typing import Any
from urllib.parse import unquote, urlsplit

from aiohttp import web
from telegram import Bot, Update
from telegram.error import TelegramError
from telegram.ext import Updater
from telegram.request import HTTPXRequest

from adapters.telegram.router import UPDATES, Router
from adapters.telegram.settings import TelegramSettings
from bot.errors import SettingsError

_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


class PollRequests(HTTPXRequest):
    """Notes whether polls fail: the library retries for ever, and never says that it recovered."""

    failing = False

    async def do_request(self, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        try:
            status, body = await super().do_request(*args, **kwargs)
        except TelegramError:
            self.failing = True
            raise
        self.failing = status != 200
        return status, body


@contextlib.asynccontextmanager
async def polling(updater: Updater, say: Callable[[str], None]) -> AsyncIterator[None]:
    try:
        await updater.start_polling(
            allowed_updates=UPDATES,
            bootstrap_retries=3,
            error_callback=lambda error: say(f"Telegram: {error}"),
        )
    except TelegramError as error:
        raise SettingsError(f"Cannot fetch messages from Telegram: {error}") from error
    try:
        yield
    finally:
        await updater.stop()


@contextlib.asynccontextmanager
async def webhook(settings: TelegramSettings, bot: Bot, router: Router) -> AsyncIterator[None]:
    """Receive posted updates. It stays registered, so Telegram holds them until the next start."""
    url, given = str(settings.telegram_webhook), settings.telegram_webhook_secret
    secret = given.get_secret_value().strip() if given else secrets.token_urlsafe(32)

    async def receive(request: web.Request) -> web.Response:
        shown = request.headers.get(_SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(shown, secret.encode()):
            return web.Response(status=403)
        try:
            update = Update.de_json(await request.json(), bot)
        except (ValueError, TypeError, KeyError, AttributeError):
            return web.Response(status=400)
        await router.receive(update)
        return web.Response()

    app = web.Application()
    app.router.add_post(unquote(urlsplit(url).path) or "/", receive)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await _listen(runner, settings)
        await _register(bot, url, secret)
        yield
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, settings: TelegramSettings) -> None:
    try:
        await web.TCPSite(runner, settings.host, settings.telegram_webhook_port).start()
    except OSError as error:
        raise SettingsError(
            f"Cannot listen on {settings.host} port {settings.telegram_webhook_port}: "
            f"{error.strerror}. Check JURYBOX_HOST and JURYBOX_TELEGRAM_WEBHOOK_PORT."
        ) from error


async def _register(bot: Bot, url: str, secret: str) -> None:
    try:
        # One connection keeps the updates in order, and each is answered at once anyway.
        await bot.set_webhook(url, max_connections=1, allowed_updates=UPDATES, secret_token=secret)
    except TelegramError as error:
        raise SettingsError(
            f"Telegram refused the webhook: {error}. JURYBOX_TELEGRAM_WEBHOOK must be a public "
            "https address, and its secret may hold only letters, digits, _ and -."
        ) from error
