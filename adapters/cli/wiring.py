"""Puts the database and the models behind the core's protocols."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy.ext.asyncio import AsyncEngine

from adapters.cli.source import say
from adapters.models.library import warm_up
from adapters.models.seating import seat_panel
from adapters.recordings.choose import find_listener
from adapters.settings import Settings
from bot.cases.court import Court
from storage.cases import SqlStore
from storage.database import open_database


@asynccontextmanager
async def open_court(
    settings: Settings, *, toy_fallback: bool
) -> AsyncIterator[tuple[Court, AsyncEngine]]:
    async with open_database(settings.home) as engine:
        panel, models = seat_panel(settings, say, toy_fallback=toy_fallback)
        say(f"Jury: {', '.join(juror.name for juror in panel.jurors)}")
        listener = find_listener(settings.whisper, settings.timeout, say)
        await warm_up()
        gc.freeze()  # a full collection over litellm's objects would stall a verdict
        try:
            yield Court(SqlStore(engine), models, panel, settings.language, listener), engine
        finally:
            await models.close()
