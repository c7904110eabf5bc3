"""Groups three or more debaters into sides, so that allies do not split each other's votes."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.jury.ballot import quoted_transcript
from bot.jury.tally import alone
from bot.llm import schema
from bot.llm.models import Question
from bot.transcript.argument import Sides
from bot.transcript.labels import label, read_label
from bot.transcript.transcript import Transcript
from prompts.loader import render

_LETTERS = "ABCDEF"


@dataclass(frozen=True)
class Placement:
    sides: Sides


def sides_question(transcript: Transcript) -> Question[Placement]:
    labels = [label(n) for n in range(1, transcript.speakers + 1)]
    letters = list(_LETTERS[: transcript.speakers])
    placing = schema.record(speaker=schema.one_of(labels), side=schema.one_of(letters))
    return Question(
        name="sides",
        instructions=render("clerk/sides", labels=labels, letters=letters),
        data=quoted_transcript(transcript),
        schema=schema.record(question=schema.TEXT, sides=schema.list_of(placing)),
        parse=lambda reply: Placement(_read_sides(reply, transcript.speakers)),
        reply_tokens=200 + 30 * transcript.speakers,
    )


def _read_sides(reply: Mapping[str, Any], speakers: int) -> Sides:
    """Read the teams. Whoever was not placed stands alone, as all do if there is one team."""
    letters = {
        read_label(item.get("speaker"), speakers): item["side"].strip().upper()
        for item in schema.read_records(reply.get("sides"))
        if isinstance(item.get("side"), str)
    }
    members: defaultdict[str | int, list[int]] = defaultdict(list)
    for speaker in range(1, speakers + 1):
        members[letters.get(speaker) or speaker].append(speaker)
    return tuple(map(tuple, members.values())) if len(members) > 1 else alone(speakers)
