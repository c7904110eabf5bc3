"""Puts the database and the models behind the core's protocols."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial

from sqlalchemy.ext.asyncio import AsyncEngine

from adapters.audit.leans import known_leans
from adapters.cli.source import say
from adapters.jobs.crew import DurableCrew
from adapters.models.seating import open_models
from adapters.recordings.choose import find_listener
from adapters.report import pages
from adapters.settings import Settings
from adapters.standards import load_standards
from bot.cases.court import Court
from bot.cases.place import TERMINAL
from bot.jury.standard import find_standard
from bot.office.office import Installation
from storage.cases import SqlStore
from storage.charges import SqlCharges
from storage.communities import SqlCommunities
from storage.contests import SqlContests
from storage.database import open_database
from storage.docket import SqlDocket
from storage.erasure import SqlErasure
from storage.jobs import SqlJobs
from storage.kept import SqlKeptMessages
from storage.offers import SqlOffers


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
            SqlStore(engine),
            SqlDocket(engine),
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
            SqlCommunities(engine),
            SqlKeptMessages(engine),
            SqlErasure(engine),
            SqlJobs(engine),
            DurableCrew(settings, engine),
            pages,
            SqlContests(engine),
            seating.panels,
            standards,
        )
        await shared.erasure.expire(datetime.now(UTC), settings.keep_days, TERMINAL.platform)
        yield shared, engine
