"""`jurybox judge`: one case, from a file to standard output."""

import asyncio
import logging
import uuid
from datetime import UTC, datetime

from adapters.cli.source import read_source, say, say_what_was_taken
from adapters.cli.terminal import TerminalProgress, print_card
from adapters.cli.transcript import print_json
from adapters.cli.verdict_json import verdict_json
from adapters.settings import Settings
from bot.cases.case import Case, Destination, Request, Verdict
from bot.cases.intake import open_case, preview
from bot.cases.runner import Runner
from bot.jury.tally import Outcome
from bot.transcript.excerpt import Excerpt
from bot.transcript.wishes import Wishes
from bot.views.summary import intake_progress
from bot.views.verdict import verdict_card

EXIT_MISTRIAL = 3


def run_judge(
    file: str, wishes: Wishes, motion: str | None, settings: Settings, *, as_json: bool
) -> int:
    # Bad input is refused before the models take their seconds to load.
    excerpt = read_source(file, wishes, with_voice_notes=settings.whisper != "off")
    say_what_was_taken(excerpt, preview(excerpt, wishes, motion))
    logging.getLogger("adapters").addHandler(logging.NullHandler())  # the verdict names failures
    case, verdict = asyncio.run(_judge(excerpt, wishes, motion, settings))
    _say_providers_words(verdict)
    if as_json:
        print_json(verdict_json(case, verdict))
    else:
        print_card(verdict_card(case, verdict))
    return EXIT_MISTRIAL if verdict.tally.outcome is Outcome.MISTRIAL else 0


async def _judge(
    excerpt: Excerpt, wishes: Wishes, motion: str | None, settings: Settings
) -> tuple[Case, Verdict]:
    from adapters.cli.wiring import open_installation

    progress = TerminalProgress()
    async with open_installation(settings, toy_fallback=True) as (shared, _):
        court = shared.court
        request = Request(uuid.uuid4().hex, Destination("cli"), datetime.now(UTC), "you")
        try:
            if excerpt.voice_notes and not court.listener:
                say("To have voice notes read, set GROQ_API_KEY or install the whisper extra.")
            elif step := intake_progress(excerpt):
                progress.update(step.text)
            case = await open_case(court, request, excerpt, wishes, motion)
            await Runner(court, progress).run(case.id)
        finally:
            progress.stop()
        verdict = await court.store.verdict(case.id)
    assert verdict is not None
    return case, verdict


def _say_providers_words(verdict: Verdict) -> None:
    failures = {juror.model: juror.failure for juror in verdict.tally.jurors}
    if verdict.explanation and verdict.explanation.failure:
        failures[verdict.explanation.judge] = verdict.explanation.failure
    for model, failure in failures.items():
        if failure and failure.detail:
            say(f"{model}: {failure.detail}")
