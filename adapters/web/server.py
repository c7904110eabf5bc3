"""Serves `/healthz` and `/metrics`."""

import asyncio
import errno
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine

from adapters.plugin import BotStatus
from adapters.web.metrics import Metrics
from bot.errors import SettingsError
from storage.health import SqlGauges

DATABASE_SECONDS = 4.0


@asynccontextmanager
async def monitoring(
    host: str, port: int, engine: AsyncEngine, bots: Mapping[str, BotStatus], metrics: Metrics
) -> AsyncIterator[str]:
    """Serve during the block, and yield the root URL. Port 0 takes any free one."""

    async def show_health(_: web.Request) -> web.Response:
        database = await _answers(engine)
        up = {platform: bool(status.is_up()) for platform, status in bots.items()}
        ok = database and all(up.values())
        body = {"ok": ok, "database": database, "bots": up}
        return web.json_response(body, status=200 if ok else 503)

    async def show_metrics(_: web.Request) -> web.Response:
        try:
            async with asyncio.timeout(DATABASE_SECONDS):
                body = await metrics.render()
        except (SQLAlchemyError, TimeoutError):
            return web.Response(status=503, text="The database does not answer.\n")
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    app = web.Application()
    app.add_routes([web.get("/healthz", show_health), web.get("/metrics", show_metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise SettingsError(_cannot_listen(host, port, error)) from error
        yield f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


async def _answers(engine: AsyncEngine) -> bool:
    try:
        async with asyncio.timeout(DATABASE_SECONDS):
            await SqlGauges(engine).open_cases()
    except (SQLAlchemyError, TimeoutError):
        return False
    return True


def _cannot_listen(host: str, port: int, error: Exception) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return (
            f"Port {port} on {host} is taken, perhaps by another jurybox. "
            "Stop that program, or set JURYBOX_PORT to a free port."
        )
    if number == errno.EACCES:
        return f"This user may not listen on port {port}. Set JURYBOX_PORT to one above 1023."
    return f"Cannot listen on {host}: {error}. Set JURYBOX_HOST to an address of this machine."
