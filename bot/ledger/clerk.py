"""The clerk turns messages into points. It judges nothing."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.jury.ballot import quoted_transcript
from bot.ledger.drafts import Draft, read_draft
from bot.ledger.points import ATTACK_MEANINGS, SIDES, Attack, Category, Kind, Point
from bot.ledger.prompt_text import as_lines, quoted_points, side_labels
from bot.ledger.verdict import Filing
from bot.llm import schema
from bot.llm.estimate import rough_tokens
from bot.llm.models import Answer, Cause, Failure, Models, Question
from bot.scripture.check import check_citations
from bot.transcript.transcript import Transcript
from prompts.loader import render

POINT_TOKENS = 220  # a generous length for one point

_FIELDS = {
    "side": schema.one_of(SIDES),
    "kind": schema.one_of(kind.value for kind in Kind),
    # The words come before the claim, so that a model finds them before it sums them up.
    "messages": schema.list_of(schema.NUMBER),
    "quotations": schema.list_of(schema.record(message=schema.NUMBER, text=schema.TEXT)),
    "target": schema.TEXT,
    "attack": schema.one_of([*(attack.value for attack in Attack), "none"]),
    "ground": schema.TEXT,
    "claim": schema.TEXT,
    "evidence": schema.list_of(
        schema.record(category=schema.one_of(c.value for c in Category), text=schema.TEXT)
    ),
    "warrant": schema.TEXT,
    "impact": schema.TEXT,
}


def most_new_points(transcript: Transcript, filing: Filing) -> int:
    """Limit the clerk's new points, so that nobody waits for ones that decide nothing."""
    unread = transcript.lines[filing.messages :]
    return min(24, 6 + sum(rough_tokens(transcript.quote(line.text)) for line in unread) // 100)


def clerk_question(
    transcript: Transcript, filing: Filing, language: str | None, faulty: Draft | None = None
) -> Question[Draft]:
    most = most_new_points(transcript, filing)
    point = schema.record(id=schema.one_of(f"p{n}" for n in range(1, most + 1)), **_FIELDS)
    return Question(
        name="points",
        instructions=render(
            "ledger/clerk",
            sides=side_labels(filing.sides),
            most=most,
            read=filing.messages,
            attacks=ATTACK_MEANINGS,
            categories=list(Category),
            language=language,
        ),
        data=render(
            "ledger/filing",
            transcript=quoted_transcript(transcript),
            on_file=quoted_points(filing.points),
            reply=faulty and as_lines([faulty.reply]),
            faults=faulty and as_lines(dict.fromkeys(faulty.faults)),
        ),
        schema=schema.record(question=schema.TEXT, points=schema.list_of(point)),
        parse=lambda reply: read_draft(reply, transcript, filing),
        reply_tokens=200 + POINT_TOKENS * most,
    )


async def file_points(
    models: Models, clerk: str, transcript: Transcript, filing: Filing, language: str | None
) -> Answer[Filing]:
    """Add what the unread messages hold. What one repair does not mend is struck and counted."""
    answer = await models.ask(clerk, clerk_question(transcript, filing, language))
    draft, usage = answer.result, answer.usage
    if isinstance(draft, Failure):
        return Answer(draft, usage)
    if draft.faults:
        repair = await models.ask(clerk, clerk_question(transcript, filing, language, draft))
        usage += repair.usage
        if isinstance(repair.result, Failure):
            if draft.struck:  # an outage must not cost a side its points
                return Answer(repair.result, usage)
        elif len(repair.result.points) >= len(draft.points):
            draft = repair.result
    if draft.struck > len(draft.points):
        detail = f"most of its points were faulty, as in {draft.faults[0]}"
        return Answer(Failure(Cause.UNREADABLE, detail), usage)
    filed = replace(
        filing,
        points=filing.points + await asyncio.to_thread(_with_scripture, draft.points, transcript),
        messages=len(transcript.lines),
        question=filing.question or draft.question,
        clerk=clerk,
        struck=filing.struck + draft.struck,
    )
    return Answer(filed, usage)


def _with_scripture(points: Sequence[Point], transcript: Transcript) -> tuple[Point, ...]:
    """Check citations in the debaters' own words, since a clerk may correct a misquotation."""
    cited = {
        number: check_citations(transcript.quote(transcript.lines[number - 1].text))
        for number in {number for point in points for number in point.messages}
    }
    return tuple(
        replace(point, scripture=tuple(dict.fromkeys(c for n in point.messages for c in cited[n])))
        for point in points
    )
