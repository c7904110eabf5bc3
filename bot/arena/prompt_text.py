"""Turns speeches into data for a prompt, and models' replies back into text."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.arena.bout import Bout, Speech
from bot.jury.tally import Tally
from bot.llm.models import UnreadableReplyError
from bot.text import one_line, visible
from bot.transcript.labels import replace_labels
from bot.transcript.transcript import Line, Transcript, defuse_tags

MAX_SPEECH = 4000
MAX_SENTENCES = 600


def quote(text: str) -> str:
    return defuse_tags(visible(text))


def seen_by(side: int, speeches: Sequence[Speech], limit: int = 0) -> list[tuple[str, str]]:
    """Label speeches "You" or "Opponent": a quoted number would spoil the second reading."""
    return [
        (_called(s.side, side), quote(one_line(s.text, limit) if limit else s.text))
        for s in speeches
    ]


def jury_transcript(motion: str, speeches: Sequence[Speech]) -> Transcript:
    return Transcript(2, tuple(Line(s.side, (s.text,)) for s in speeches), (motion,))


def result_for(side: int, tally: Tally | None) -> dict[str, object]:
    winner = tally.winner if tally else None
    reasons = dict.fromkeys(
        quote(replace_labels(juror.ballots[0].decisive_factor, 2, lambda n: _called(n, side)))
        for juror in (tally.answered if tally else ())
    )
    return {
        "result": "no winner" if winner is None else "won" if winner == side else "lost",
        "reasons": list(filter(None, reasons))[:3],
    }


def recounted(side: int, bouts: Sequence[Bout], characters: int) -> list[dict[str, object]]:
    """Describe bouts as one side saw them, the speeches cut evenly to about `characters`."""
    limit = max(120, characters // max(1, sum(len(bout.speeches) for bout in bouts)))
    return [
        {
            "motion": quote(bout.topic.question),
            "turns": seen_by(side, bout.speeches, limit),
            "strayed": bool(bout.drift and side in bout.drift.left_position),
            "agreed": bool(bout.drift and bout.drift.agreed),
            **result_for(side, bout.tally),
        }
        for bout in bouts
    ]


def read_line(reply: Mapping[str, Any], name: str, limit: int = MAX_SENTENCES) -> str:
    value = reply.get(name)
    return one_line(value, limit) if isinstance(value, str) else ""


def read_text(reply: Mapping[str, Any], name: str, limit: int) -> str:
    """Read a required field, keeping its line breaks."""
    value = reply.get(name)
    if not isinstance(value, str) or not (text := visible(value).strip()):
        raise UnreadableReplyError(f"the reply has no {name}")
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _called(speaker: int, side: int) -> str:
    return "You" if speaker == side else "Opponent"
