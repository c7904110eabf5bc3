"""The kinds of job that a bot does, and how a process takes them up."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from functools import partial

from bot.commands import deep, simulate
from bot.commands.context import Office
from bot.commands.debate import job as refereeing
from bot.commands.debate import rounds
from bot.commands.judge import job as trying
from bot.commands.spar import job as sparring
from bot.records.job import Handler

log = logging.getLogger(__name__)

TICK_SECONDS = 10.0


async def take_up(office: Office, *, gateway: bool = True) -> None:
    """Start doing this platform's jobs, those from before a restart included.

    `gateway` is for the one process that takes the platform's requests.
    """
    if gateway:
        await office.desk.adopt_orphans(trying.KIND)
    await office.desk.start(
        {
            trying.KIND: Handler(partial(trying.run, office), partial(trying.abandon, office)),
            deep.KIND: Handler(partial(deep.run, office)),
            refereeing.KIND: Handler(
                partial(refereeing.run, office), partial(refereeing.abandon, office)
            ),
            sparring.KIND: Handler(partial(sparring.run, office)),
            simulate.KIND: Handler(partial(simulate.run, office)),
        }
    )


@contextlib.asynccontextmanager
async def keeping_time(office: Office) -> AsyncIterator[None]:
    """For the one process that takes the platform's requests."""

    async def tick() -> None:
        while True:
            # First, so that messages which waited out a restart arrive before their round closes.
            await asyncio.sleep(TICK_SECONDS)
            try:
                await rounds.call_time(office, datetime.now(UTC))
                await office.desk.adopt_orphans(trying.KIND)
            except Exception:  # a database that is down now must not stop the clock
                log.exception("Deadlines and lost jobs could not be checked")

    clock = asyncio.create_task(tick())
    try:
        yield
    finally:
        clock.cancel()
        await asyncio.wait([clock])
