"""Puts the database and the models behind the core's protocols."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial

from sqlalchemy.ext.asyncio import AsyncEngine

from adapters.audit.leans import known_leans
from adapters.cli.output import say
from adapters.jobs.queue import DurableQueue
from adapters.models.seating import open_models
from adapters.recordings.choose import find_listener
from adapters.report import pages
from adapters.settings import Settings
from adapters.standards import load_standards
from bot.chat.place import TERMINAL
from bot.commands.context import Installation
from bot.jury.standard import find_standard
from bot.services.cases import Court
from storage.cases import SqlCases
from storage.charges import SqlCharges
from storage.contests import SqlContests
from storage.database import open_database
from storage.erasure import SqlErasure
from storage.history import SqlHistory
from storage.jobs import SqlJobs
from storage.messages import SqlMessages
from storage.offers import SqlOffers
from storage.settings import SqlSettings


@asynccontextmanager
async def open_installation(
    settings: Settings, *, toy_fallback: bool
) -> AsyncIterator[tuple[Installation, AsyncEngine]]:
    standards = load_standards(settings.home)
    standard = find_standard(standards, settings.standard)
    async with (
        open_database(settings.database) as engine,
        open_models(settings, say, toy_fallback=toy_fallback) as seating,
    ):
        say(f"Jury: {', '.join(juror.name for juror in seating.panel.jurors)}")
        court = Court(
            SqlCases(engine),
            SqlHistory(engine),
            seating.models,
            seating.panel,
            settings.language,
            find_listener(settings.whisper, settings.timeout, say),
            seating.appeal_jurors,
            standard,
            leans=partial(known_leans, settings.home),
        )
        shared = Installation(
            court,
            settings.rules,
            SqlOffers(engine),
            SqlCharges(engine),
            SqlSettings(engine),
            SqlMessages(engine),
            SqlErasure(engine),
            SqlJobs(engine),
            DurableQueue(settings, engine),
            pages,
            SqlContests(engine),
            seating.panels,
            standards,
        )
        await shared.erasure.expire(datetime.now(UTC), settings.keep_days, TERMINAL.platform)
        yield shared, engine
