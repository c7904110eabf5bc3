"""What the docket says of a case, in words and as JSON."""

from typing import Any

from bot.cases.place import TERMINAL
from bot.transcript.labels import label
from storage.archive import Filed


def date_words(filed: Filed) -> str:
    return f"{filed.entry.asked_at.astimezone():%Y-%m-%d %H:%M}"


def place_words(filed: Filed) -> str:
    if filed.platform == TERMINAL.platform:
        return "command line"
    return f"{filed.platform.title()} {filed.chat}"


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
