"""One judge scores every point in one call, and a sample of them in another."""

import asyncio
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.jury.ballot import quoted_transcript, read_prose
from bot.jury.standard import Standard
from bot.ledger.faults import mark_faults
from bot.ledger.points import DIMENSIONS, TOP_SCORE, Kind, Point, Score, Scores
from bot.ledger.prompt_text import as_lines, quoted_points, side_labels
from bot.ledger.verdict import Filing
from bot.llm import schema
from bot.llm.models import Answer, Cause, Failure, Models, Question, UnreadableReplyError, Usage
from bot.transcript.transcript import Transcript
from prompts.loader import render

SCORE_TOKENS = 80  # a generous length for one point's note and marks
SAMPLE = 6

_LISTS = ("constructives", "responses")
# Digits as text, since not every provider takes an enum of numbers.
_MARK = schema.one_of(map(str, range(TOP_SCORE + 1)))


@dataclass(frozen=True)
class ScoreSheet:
    scores: Scores
    faults: dict[str, list[str]]  # by point id


@dataclass(frozen=True)
class Marked:
    scores: Scores
    drift: float | None  # None where the second scoring failed


@dataclass(frozen=True)
class ScoringTask:
    """Holds what every judge is given."""

    transcript: Transcript
    filing: Filing
    standard: Standard | None
    language: str | None

    def question(
        self, wanted: Sequence[Point], name: str = "scores", faults: Sequence[str] = ()
    ) -> Question[ScoreSheet]:
        """Ask for scores of `wanted`, named last so that a provider can cache what goes before."""
        return Question(
            name=name,
            instructions=render(
                "ledger/judge",
                sides=side_labels(self.filing.sides),
                standard=self.standard,
                scripture=any(point.scripture for point in self.filing.points),
                language=self.language,
            ),
            data=render(
                "ledger/scoring",
                transcript=quoted_transcript(self.transcript),
                question=self._in_dispute,
                points=quoted_points(self.filing.points),
                faults=as_lines(faults),
                wanted=[point.id for point in wanted],
            ),
            schema=_schema(wanted),
            parse=lambda reply: self._read(reply, wanted),
            reply_tokens=100 + SCORE_TOKENS * len(wanted),
        )

    @property
    def _in_dispute(self) -> str:
        """Give the question that impact is scored against, unless the transcript has a motion."""
        question = "" if self.transcript.motion else self.filing.question
        return question and as_lines([question])

    def _read(self, reply: Mapping[str, Any], wanted: Sequence[Point]) -> ScoreSheet:
        if not any(isinstance(reply.get(name), list) for name in _LISTS):
            raise UnreadableReplyError("the reply has no list of scores")
        entries = (entry for name in _LISTS for entry in schema.read_records(reply.get(name)))
        given = {str(entry.get("id")).strip().upper(): entry for entry in entries}
        sheet = ScoreSheet({}, {})
        for point in wanted:
            entry = given.get(point.id.upper(), {})
            marks = {name: _read_mark(entry.get(name)) for name in DIMENSIONS[point.kind]}
            if faults := mark_faults(point.kind, marks):
                sheet.faults[point.id] = faults if entry else ["it was not scored"]
            else:
                note = read_prose(entry.get("note"), self.transcript.speakers)
                sheet.scores[point.id] = Score(marks, note)
        return sheet


def _read_mark(value: Any) -> Any:
    number = schema.read_number(value) if isinstance(value, str) else None
    return value if number is None else number


def _schema(wanted: Sequence[Point]) -> schema.Schema:
    lists = {}
    for name, kind in zip(_LISTS, (Kind.CONSTRUCTIVE, Kind.REBUTTAL), strict=True):
        if ids := [point.id for point in wanted if DIMENSIONS[point.kind] == DIMENSIONS[kind]]:
            marks = dict.fromkeys(DIMENSIONS[kind], _MARK)
            # The note comes before the marks, so that a model reasons before it commits.
            entry = schema.record(id=schema.one_of(ids), note=schema.TEXT, **marks)
            lists[name] = schema.list_of(entry)
    return schema.record(**lists)


async def mark(models: Models, judge: str, task: ScoringTask) -> Answer[Marked]:
    points = task.filing.points
    if not points:
        return Answer(Marked({}, None), Usage())
    first, again = await asyncio.gather(
        _score_all(models, judge, task),
        models.ask(judge, task.question(_sample(points), "rescores")),
    )
    usage = first.usage + again.usage
    if isinstance(first.result, Failure):
        return Answer(first.result, usage)
    second = {} if isinstance(again.result, Failure) else again.result.scores
    changes = [
        abs(value - first.result[id_].marks[dimension])
        for id_, score in second.items()
        for dimension, value in score.marks.items()
    ]
    return Answer(Marked(first.result, statistics.fmean(changes) if changes else None), usage)


def _sample(points: Sequence[Point]) -> list[Point]:
    """Pick points across the debate, backwards, so marks that follow the order show as drift."""
    size = min(SAMPLE, len(points))
    return [points[place * len(points) // size] for place in reversed(range(size))]


async def _score_all(models: Models, judge: str, task: ScoringTask) -> Answer[Scores]:
    wanted, usage = list(task.filing.points), Usage()
    scores: Scores = {}
    faults: list[str] = []
    for _request in ("scoring", "repair"):
        answer = await models.ask(judge, task.question(wanted, faults=faults))
        usage += answer.usage
        if isinstance(answer.result, Failure):
            return Answer(answer.result, usage)
        scores |= answer.result.scores
        wanted = [point for point in wanted if point.id not in scores]
        if not wanted:
            return Answer(scores, usage)
        faults = [f"{id_}: {', '.join(own)}" for id_, own in answer.result.faults.items()]
    return Answer(Failure(Cause.UNREADABLE, "; ".join(faults[:3])), usage)
