"""`jurybox show`: one stored verdict."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from adapters.cli.html_option import check_page_path, write_page
from adapters.cli.judge.history import abbreviate, date_words, filed_json, place_words
from adapters.cli.judge.judge import print_deep
from adapters.cli.judge.verdict_json import VERSION, verdict_json
from adapters.cli.output import print_json, say
from adapters.cli.terminal import print_card
from adapters.settings import Settings
from bot.errors import InputError
from bot.jury.ballot import quoted_transcript
from bot.jury.trial import Verdict
from bot.ledger.verdict import DeepVerdict
from bot.records.case import Case
from bot.services.deep import saved_deep_verdict
from bot.text import one_line, visible
from bot.views.case import case_card
from bot.views.history import result_words
from bot.views.names import Names
from bot.views.reasoning import juror_lines
from storage.answers import SqlAnswers
from storage.archive import ArchivedCase, SqlArchive
from storage.database import open_database

_MATCHES_SHOWN = 5
_GONE = "The reasons and the transcript have expired or were erased. Only the result is kept."
_VOIDED = "An admin has voided this verdict, so it counts for nobody."


def run_show(
    settings: Settings,
    typed: str,
    html: Path | None,
    *,
    as_json: bool,
    reasoning: bool,
    transcript: bool,
) -> None:
    check_page_path(html)
    filed, deep = asyncio.run(_find(settings, typed.strip()))
    if html and filed.standing is None:
        raise InputError(f"There is nothing to make a page from. {_GONE}")
    if as_json:
        print_json(_json(filed, deep, transcript=transcript))
    else:
        _print(filed, deep, reasoning=reasoning, transcript=transcript)
    if html and filed.standing:
        from adapters.report.pages import case_page

        write_page(html, case_page(*filed.standing, deep))


def _print(
    filed: ArchivedCase, deep: DeepVerdict | None, *, reasoning: bool, transcript: bool
) -> None:
    say(f"Case {filed.entry.case_id} · {date_words(filed)} · {place_words(filed)}")
    if filed.standing is None:
        print(f"{result_words(filed.entry)}\n{_GONE}")
        return
    case, verdict = filed.standing
    card = case_card(case, verdict)
    print_card(replace(card, warnings=(_VOIDED,) * filed.entry.voided + card.warnings))
    if deep:
        print_deep(deep, case, verdict)
    if reasoning:
        _print_reasoning(case, verdict)
    if transcript:
        print(f"\nWhat the jury saw\n{visible(quoted_transcript(case.argument.transcript))}")


def _json(filed: ArchivedCase, deep: DeepVerdict | None, *, transcript: bool) -> dict[str, Any]:
    if filed.standing is None:
        return {"version": VERSION} | filed_json(filed)
    case, verdict = filed.standing
    whole = verdict_json(case, verdict, deep) | filed_json(filed)
    if transcript:
        whole["transcript"] = quoted_transcript(case.argument.transcript)
    return whole


def _print_reasoning(case: Case, verdict: Verdict) -> None:
    names, jurors = Names(case.argument.record), verdict.tally.jurors
    for seat, juror in enumerate(jurors, 1):
        print(f"\nJuror {seat} of {len(jurors)}: {juror.model}")
        lines = juror_lines(juror, verdict.tally, names)
        for line in filter(None, (*lines, juror.failure.detail if juror.failure else "")):
            print(f"  {visible(line)}")


async def _find(settings: Settings, typed: str) -> tuple[ArchivedCase, DeepVerdict | None]:
    async with open_database(settings.database) as engine:
        archive = SqlArchive(engine)
        filed = await archive.find(_resolve(typed, await archive.ids(), settings))
        if filed is None or filed.entry.result is None:
            raise InputError("That case has no verdict: the jury is still sitting, or was stopped.")
        return filed, await saved_deep_verdict(SqlAnswers(engine), filed.entry.case_id)


def _resolve(typed: str, ids: Mapping[str, str], settings: Settings) -> str:
    if typed in ids:
        return ids[typed]
    matches = sorted({case for id_, case in ids.items() if typed and id_.startswith(typed)})
    if not matches:
        raise InputError(
            f"No case in {settings.home} has an id that begins with “{one_line(typed, 40)}”. "
            "`jurybox history` lists them."
        )
    if len(matches) > 1:
        shown = ", ".join(abbreviate(match, ids) for match in matches[:_MATCHES_SHOWN])
        raise InputError(
            f"{len(matches):,} cases have an id that begins with “{typed}”. "
            f"Type more of it, as in {shown}."
        )
    return matches[0]
