"""The model call behind `jurybox transcript --transcribe`."""

import asyncio

from adapters.cli.output import say
from adapters.recordings.choose import find_listener
from adapters.settings import load_settings
from bot.cases.hearing import NO_LISTENER, Hearing
from bot.errors import SettingsError
from bot.transcript.excerpt import Excerpt
from bot.transcript.wishes import Wishes
from storage.cases import SqlCases
from storage.database import open_database


def transcribed(excerpt: Excerpt, wishes: Wishes) -> Excerpt:
    settings = load_settings()
    listener = find_listener(settings.whisper, settings.timeout, say)
    if listener is None:
        raise SettingsError(NO_LISTENER)
    say(f"Transcribing with {listener.model.name}.")

    async def hear() -> Excerpt:
        async with open_database(settings.database) as engine:
            return await Hearing(listener, SqlCases(engine), "transcript").hear(excerpt, wishes)

    return asyncio.run(hear())
