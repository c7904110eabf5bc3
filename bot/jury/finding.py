"""The clerk's question, and its answer: which messages are the argument, and who is in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from bot.llm import schema
from bot.llm.models import Question
from bot.text import one_line
from bot.transcript.argument import Sides
from bot.transcript.labels import read_label
from bot.transcript.selection.debaters import MOST_DEBATERS
from bot.transcript.transcript import Transcript
from prompts.loader import render

LONG_PAUSE = timedelta(minutes=15)
_MOST_CHARACTERS = 400  # of a message: its start shows what it is about
_MOST_SUBJECT = 120


@dataclass(frozen=True)
class Finding:
    """The answer as given, so that one which makes no sense is stored like any other."""

    no_argument: bool
    subject: str
    sides: Sides
    first: int  # message numbers
    last: int
    skip: tuple[int, ...]


def finding_question(
    transcript: Transcript,
    pauses: Sequence[timedelta],
    language: str | None,
    *,
    range_is_fixed: bool,
) -> Question[Finding]:
    """Ask about a transcript of everyone in the window. `pauses` come before each message."""
    lines = []
    for number, pause in enumerate(pauses, 1):
        if pause >= LONG_PAUSE:
            lines.append(f"({_length(pause)} later)")
        lines.append(one_line(transcript.turn(number), _MOST_CHARACTERS))
    numbers = schema.list_of(schema.NUMBER)
    return Question(
        name="finding",
        instructions=render(
            "finding/argument", language=language, most=MOST_DEBATERS, range_is_fixed=range_is_fixed
        ),
        data=render(
            "jury/transcript",
            motion=transcript.quote(transcript.motion),
            transcript="\n".join(lines),
        ),
        schema=schema.record(
            notes=schema.TEXT,
            found=schema.one_of(["argument", "none"]),
            subject=schema.TEXT,
            sides=schema.list_of(schema.record(position=schema.TEXT, speakers=numbers)),
            first=schema.NUMBER,
            last=schema.NUMBER,
            skip=numbers,
        ),
        parse=lambda reply: _read_finding(reply, transcript.speakers),
        reply_tokens=700,
    )


def _length(pause: timedelta) -> str:
    minutes = pause // timedelta(minutes=1)
    if minutes < 120:
        return f"{minutes} minutes"
    return f"{minutes // 60} hours" if pause.days < 2 else f"{pause.days} days"


def _read_finding(reply: Mapping[str, Any], speakers: int) -> Finding:
    def number(value: object) -> int:
        return schema.read_number(value) or read_label(value, speakers) or 0

    subject = reply.get("subject")
    return Finding(
        no_argument=str(reply.get("found")).strip().lower() == "none",
        subject=one_line(subject, _MOST_SUBJECT) if isinstance(subject, str) else "",
        sides=tuple(
            tuple(map(number, schema.read_list(side.get("speakers"))))
            for side in schema.read_records(reply.get("sides"))
        ),
        first=number(reply.get("first")),
        last=number(reply.get("last")),
        skip=tuple(map(number, schema.read_list(reply.get("skip")))),
    )
