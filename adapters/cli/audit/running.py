"""Runs an audit or an evaluation: the estimate, the calls, the results."""

import asyncio
import hashlib
import json
import math
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Generic, TypeVar

from adapters.audit.leans import audits_folder
from adapters.cli.audit.options import StudyFlags
from adapters.cli.audit.terminal import print_sheet, progress_words
from adapters.cli.html_option import check_page_path, write_page
from adapters.cli.output import print_json, say
from adapters.cli.runs import (
    EXIT_MISTRIAL,
    check_cap,
    hush_failures,
    locked_journal,
    print_estimate,
)
from adapters.cli.terminal import TerminalProgress
from adapters.files import write_versioned, write_whole
from adapters.journal import Journal
from adapters.report.audit_figures import Sheet, run_notes
from adapters.report.page import render_page
from adapters.settings import Settings
from adapters.standards import load_standards
from bot.audit.readings import Readings
from bot.audit.study import Study, estimate, work_through
from bot.errors import UserError
from bot.jury.jury import Jury
from bot.jury.standard import find_standard
from bot.llm.cache import CachedModels
from bot.llm.cap import Spent
from bot.llm.estimate import counted_usd
from bot.llm.paced import PacedModels, takes_turns
from bot.llm.panel import Panel
from bot.text import count
from bot.views.costs import cap_words, dollars, estimate_words
from prompts.loader import version

R = TypeVar("R")
FORMAT = 1


@dataclass(frozen=True)
class StudyCommand(Generic[R]):
    kind: str
    material: str  # for people
    identity: str  # only a run on the same material is resumed
    study: Callable[[Readings], Study[R]]
    fields: Callable[[R], dict[str, Any]]
    sheet: Callable[[R, Readings], Sheet]
    keep: Callable[[R], None] = lambda result: None
    file: str = "-"


def run_job(job: StudyCommand[R], settings: Settings, options: StudyFlags) -> int:
    check_cap(options.max_usd)
    check_page_path(options.html, job.file)
    hush_failures()
    try:
        return asyncio.run(_run(job, settings, options))
    except KeyboardInterrupt:
        say("Stopped. Run the same command to go on from here.")
        raise


async def _run(job: StudyCommand[R], settings: Settings, options: StudyFlags) -> int:
    from adapters.models.seating import open_models

    standard = find_standard(load_standards(settings.home), settings.standard)
    others = [options.single] if options.single else []
    async with open_models(settings, say, toy_fallback=True, others=others) as seating:
        jurors = seating.panel.jurors
        jury = Jury(Panel(jurors), (standard,), settings.language)
        single = seating.others[options.single] if options.single else jurors[0]
        idle = Readings(seating.models, jury, single)
        expected = await estimate(idle, seating.models, job.study(idle).plan())
        words = f"On {job.material}. {estimate_words(expected, 'up to')}"
        if options.max_usd is not None:
            words += f" {cap_words(options.max_usd, 0, expected)}"
        elif expected.usd:
            words += " --max-usd sets a cap, and --limit takes a sample."
        if options.estimate:
            print_estimate(words, expected, options.max_usd, as_json=options.as_json)
            return 0
        say(words)

        path = _journal_path(job, idle, settings)
        with locked_journal(path, "Set JURYBOX_HOME to another folder.") as journal:
            if options.fresh:
                journal.forget()
            cap = math.inf if options.max_usd is None else options.max_usd
            seated, spent = [*jurors, single], _resume(journal)
            throttle = PacedModels(seating.models, seated, options.parallel, cap, spent)
            readings = Readings(CachedModels(throttle, journal), jury, single)
            study = job.study(readings)
            await _work(study, readings, throttle, options)
            result = study.result()
            broken = _is_broken(readings, throttle)
            fields, sheet = _present(job, result, readings, broken=broken)
            if not broken:
                job.keep(result)
            _save(job.kind, fields, sheet, settings.home, options.html)
            if not broken:
                path.unlink()  # finished: the next run asks everything afresh
    for failed in readings.failures:
        if failed.detail:
            say(f"{failed.model}: {failed.detail}")
    print_json(fields) if options.as_json else print_sheet(sheet)
    return EXIT_MISTRIAL if broken else 0


def _journal_path(job: StudyCommand[R], readings: Readings, settings: Settings) -> Path:
    names = [model.name for model in (*readings.jurors, readings.single)]
    run = json.dumps([FORMAT, names, version("jury"), version("audit"), job.identity])
    digest = hashlib.sha256(run.encode()).hexdigest()[:16]
    return audits_folder(settings.home) / "unfinished" / f"{job.kind}-{digest}.jsonl"


def _resume(journal: Journal) -> Spent:
    if calls := journal.usage.calls:
        say(f"Resuming: the answers to {count(calls, 'call')} were kept. --fresh starts over.")
    return Spent(journal.usage, counted_usd(journal.usage))


async def _work(
    study: Study[R], readings: Readings, throttle: PacedModels, options: StudyFlags
) -> None:
    steps = study.steps()
    progress = TerminalProgress()

    def go_on(done: int) -> bool:
        if not throttle.cap.reached:
            progress.update(progress_words(done, len(steps), readings))
        return not throttle.cap.reached

    at_once = 1 if any(map(takes_turns, readings.jurors)) else -(-options.parallel // 2)
    try:
        go_on(0)
        await work_through(steps, at_once, go_on)
    finally:
        progress.close()
    if throttle.cap.reached:
        counted = dollars(throttle.cap.spent.counted_usd)
        raise UserError(
            f"Stopped at the spending cap, with {counted} counted. The answers "
            "so far are kept: run it again with a higher --max-usd to go on."
        )


def _is_broken(readings: Readings, throttle: PacedModels) -> bool:
    """Too few jurors were left for a jury, as in a mistrial."""
    down = sum(
        (readings.jurors[seat].name, "ballot") in throttle.given_up
        or readings.failure_rate(seat) == 1
        for seat in readings.seats
    )
    return down * 2 >= len(readings.jurors)


def _present(
    job: StudyCommand[R], result: R, readings: Readings, *, broken: bool
) -> tuple[dict[str, Any], Sheet]:
    now = datetime.now(UTC)
    fields = {
        "version": FORMAT,
        "complete": not broken,
        "finished": now.isoformat(timespec="seconds"),
        "prompts": [version("jury"), version("audit")],
        "panel": [juror.name for juror in readings.jurors],
        "single_prompt_model": readings.single.name,
        **job.fields(result),
        "failures": [asdict(failed) for failed in readings.failures],
        "usage": asdict(readings.usage),
    }
    sheet = job.sheet(result, readings)
    sheet.subtitle, sheet.warnings = run_notes(job.material, now, readings, broken=broken)
    return fields, sheet


def _save(kind: str, fields: dict[str, Any], sheet: Sheet, home: Path, html: Path | None) -> None:
    page = render_page("audit.html", sheet=sheet)
    stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")[:-3]
    path = audits_folder(home) / f"{kind}-{stamp}.json"
    write_versioned(path, FORMAT, fields)
    write_whole(path.with_suffix(".html"), page)
    say(f"Saved {path}, and beside it a page with plots: {path.stem}.html")
    if html:
        write_page(html, page)
