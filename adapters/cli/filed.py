"""What the docket says of a case, in words and as JSON."""

from typing import Any

from bot.cases.place import TERMINAL
from bot.jury.tally import Outcome
from bot.text import listing, one_line
from bot.transcript.labels import label
from storage.archive import Filed

_WITHOUT_A_WINNER = {Outcome.NO_DEBATE: "no debate", Outcome.MISTRIAL: "mistrial"}


def date_words(filed: Filed) -> str:
    return f"{filed.entry.asked_at.astimezone():%Y-%m-%d %H:%M}"


def place_words(filed: Filed) -> str:
    if filed.platform == TERMINAL.platform:
        return "command line"
    return f"{filed.platform.title()} {filed.chat}"


def result_words(filed: Filed) -> str:
    entry, result = filed.entry, filed.entry.result
    assert result is not None
    names = {number: one_line(party.name, 30) for number, party in enumerate(entry.parties, 1)}
    winners = [name for number, name in names.items() if number in result.winners]
    others = [name for number, name in names.items() if number not in result.winners]
    what = f"{listing(others)}: {_WITHOUT_A_WINNER.get(result.outcome, 'no winner')}"
    if winners:
        what = f"{listing(winners)} beat {listing(others)} {result.score}"
    return what + ", after an appeal" * result.appealed + " (voided)" * entry.voided


def filed_json(filed: Filed) -> dict[str, Any]:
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
