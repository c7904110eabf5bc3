"""`jurybox history`: the latest verdicts of every chat."""

import asyncio
from collections.abc import Collection
from typing import Any

from adapters.cli.output import print_json, say
from adapters.settings import Settings
from bot.chat.place import TERMINAL
from bot.transcript.labels import label
from bot.views.history import result_words
from storage.archive import ArchivedCase, SqlArchive
from storage.database import open_database

_SHORTEST_ID = 8


def run_history(settings: Settings, limit: int, *, as_json: bool) -> None:
    latest, ids = asyncio.run(_read(settings, limit))
    if as_json:
        print_json({"verdicts": [filed_json(filed) for filed in latest]})
        return
    if not latest:
        say(f"No verdicts are stored in {settings.home}. JURYBOX_HOME names another folder.")
        return
    rows = [("ID", "ASKED", "PLACE", "RESULT")]
    for filed in latest:
        id_, expired = abbreviate(filed.entry.case_id, ids), " (expired)" * (filed.standing is None)
        rows.append(
            (id_, date_words(filed), place_words(filed), result_words(filed.entry) + expired)
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for *cells, result in rows:
        print(*map(str.ljust, cells, widths), result, sep="  ", flush=True)
    say("Read one with: jurybox show ID")


def abbreviate(case_id: str, ids: Collection[str]) -> str:
    """The shortest beginning that no other id shares."""
    length, rivals = _SHORTEST_ID, [other for other in ids if other != case_id]
    while length < len(case_id) and (
        rivals := [other for other in rivals if other.startswith(case_id[:length])]
    ):
        length += 1
    return case_id[:length]


async def _read(settings: Settings, limit: int) -> tuple[list[ArchivedCase], Collection[str]]:
    async with open_database(settings.database) as engine:
        archive = SqlArchive(engine)
        return await archive.latest(limit), await archive.ids()


def date_words(filed: ArchivedCase) -> str:
    return f"{filed.entry.asked_at.astimezone():%Y-%m-%d %H:%M}"


def place_words(filed: ArchivedCase) -> str:
    if filed.platform == TERMINAL.platform:
        return "command line"
    return f"{filed.platform.title()} {filed.chat}"


def filed_json(filed: ArchivedCase) -> dict[str, Any]:
    """Where a field is also in `judge --json`, it means the same."""
    entry, result = filed.entry, filed.entry.result
    assert result is not None
    return {
        "case": entry.case_id,
        "asked_at": entry.asked_at,
        "platform": filed.platform,
        "chat": filed.chat,
        "outcome": result.outcome,
        "winner": label(min(result.winners)) if result.winners else None,
        "speakers": [{"label": label(n), "name": p.name} for n, p in enumerate(entry.parties, 1)],
        "score": result.score,
        "appealed": result.appealed,
        "voided": entry.voided,
        "expired": filed.standing is None,
    }
