"""After a debate a side takes notes and rewrites its prompt."""

from collections.abc import Mapping
from typing import Any

from bot.arena.bout import MatchDebate
from bot.arena.match import MAX_ADVICE, LearningStep, Match
from bot.arena.prompt_text import quote, read_line, read_text, recounted
from bot.llm import schema
from bot.llm.models import Question
from prompts.loader import render

PROMPT_WORDS = 350
TRANSCRIPT_CHARACTERS = 16_000
_MOST_NOTES = 10


def lesson_question(match: Match, side: int, debate: MatchDebate) -> Question[LearningStep]:
    prompt = match.prompts[side - 1]
    briefs = match.entries_of(side, "brief")[-1:]
    advice = [entry.text for entry in (*briefs, *match.entries_of(side, "feedback"))]
    lessons = [entry for entry in match.entries_of(side, "lesson") if not entry.failure]
    # A long brief must not be squeezed out by the limit that suits a bare position.
    words = PROMPT_WORDS + sum(len(text.split()) for text in advice)

    def parse(reply: Mapping[str, Any]) -> LearningStep:
        return LearningStep(
            side,
            debate.number,
            "lesson",
            text=read_text(reply, "prompt", 2 * MAX_ADVICE),
            worked=read_line(reply, "worked"),
            improve=read_line(reply, "improve"),
            repeats_note=bool(lessons) and read_line(reply, "novelty").lower() == "repeat",
        )

    return Question(
        name="lesson",
        instructions=render("arena/lesson", words=words, language=match.plan.language),
        data=render(
            "arena/lesson_data",
            position=quote(match.plan.positions[side - 1]),
            prompt=quote(prompt),
            advice=list(map(quote, advice)),
            notes=[quote(f"{e.worked} {e.improve}") for e in lessons[-_MOST_NOTES:]],
            bouts=recounted(side, debate.judged, TRANSCRIPT_CHARACTERS),
        ),
        schema=schema.record(
            worked=schema.TEXT,
            improve=schema.TEXT,
            novelty=schema.one_of(["new", "repeat"]),
            prompt=schema.TEXT,
        ),
        parse=parse,
        reply_tokens=300 + 3 * words,
    )
