"""`jurybox judge`: one case, from a file to standard output."""

import asyncio
import uuid
from datetime import UTC, datetime
from pathlib import Path

from adapters.cli.html_option import check_page_path, write_page
from adapters.cli.judge.deep import Depth, announce, deepen, print_deep, seat
from adapters.cli.judge.source import read_source, say_what_was_taken
from adapters.cli.judge.verdict_json import verdict_json
from adapters.cli.output import print_json, say
from adapters.cli.runs import EXIT_MISTRIAL, hush_failures, say_failure
from adapters.cli.terminal import TerminalProgress, print_card
from adapters.settings import Settings
from bot.cases.runner import Runner
from bot.chat.place import Destination, Request
from bot.errors import UserError
from bot.jury.tally import Outcome
from bot.ledger.scorer import NoLedgerError
from bot.ledger.verdict import DeepVerdict
from bot.records.case import Case, Verdict
from bot.services.cases import Court
from bot.services.intake import open_case, preview
from bot.transcript.argument import Argument
from bot.transcript.excerpt import Excerpt
from bot.transcript.wishes import Wishes
from bot.views.summary import intake_progress
from bot.views.verdict import verdict_card


def run_judge(
    file: str,
    wishes: Wishes,
    motion: str | None,
    settings: Settings,
    depth: Depth,
    html: Path | None,
    *,
    as_json: bool,
) -> int:
    # Bad input is refused before the models take their seconds to load.
    check_page_path(html, file)
    excerpt = read_source(file, wishes, with_voice_notes=settings.whisper != "off")
    taken = preview(excerpt, wishes, motion)
    say_what_was_taken(excerpt, taken)
    hush_failures()
    case, verdict, scored = asyncio.run(_judge(excerpt, taken, wishes, motion, settings, depth))
    deep = scored if isinstance(scored, DeepVerdict) else None
    no_deep = str(scored) if scored and not deep else ""
    _say_providers_words(verdict, deep)
    if as_json:
        missing = {"deep": None, "deep_error": no_deep} if no_deep else {}
        print_json(verdict_json(case, verdict, deep) | missing)
    else:
        print_card(verdict_card(case, verdict))
        if deep:
            print_deep(deep, case, verdict)
    if html:
        from adapters.report.pages import case_page

        write_page(html, case_page(case, verdict, deep, no_deep=no_deep))
    if isinstance(scored, NoLedgerError):
        say(f"There is no deep verdict. {scored}\n{scored.detail}".strip())
    elif isinstance(scored, UserError):
        raise scored
    return EXIT_MISTRIAL if verdict.tally.outcome is Outcome.MISTRIAL else 0


async def _judge(
    excerpt: Excerpt,
    taken: Argument,
    wishes: Wishes,
    motion: str | None,
    settings: Settings,
    depth: Depth,
) -> tuple[Case, Verdict, DeepVerdict | UserError | None]:
    from adapters.app import open_installation

    progress, deep = TerminalProgress(), None
    async with open_installation(settings, toy_fallback=True) as (shared, _):
        court, scorer = seat(shared.court, depth, taken)
        request = Request(uuid.uuid4().hex, Destination("cli"), datetime.now(UTC), "you")
        if depth.deep and not excerpt.has_audio:
            await announce(scorer, taken)
        try:
            if excerpt.voice_notes and not court.listener:
                say("To have voice notes read, set GROQ_API_KEY or install the whisper extra.")
            elif step := intake_progress(excerpt):
                progress.update(step.text)
            case = await open_case(court, request, excerpt, wishes, motion)
            if depth.deep and excerpt.has_audio:  # only now is its length known
                await announce(scorer, case.argument)
            if depth.deep:
                await court.group(case.id)
                _voted, deep = await asyncio.gather(
                    _vote_first(court, case, progress), deepen(court, scorer, case)
                )
            else:
                await Runner(court, progress).run(case.id)
        finally:
            progress.stop()
        verdict = await court.store.verdict(case.id)
    assert verdict is not None
    return case, verdict, deep


async def _vote_first(court: Court, case: Case, progress: TerminalProgress) -> None:
    await Runner(court, progress).run(case.id)
    progress.update("The jury has voted. The points are being filed and scored")


def _say_providers_words(verdict: Verdict, deep: DeepVerdict | None) -> None:
    failures = {juror.model: juror.failure for juror in verdict.tally.jurors}
    if verdict.explanation and verdict.explanation.failure:
        failures[verdict.explanation.judge] = verdict.explanation.failure
    for scoring in deep.scorings if deep else ():
        failures |= {absent.judge: absent.failure for absent in scoring.dropped}
    for model, failure in failures.items():
        say_failure(model, failure)
