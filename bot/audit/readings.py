"""The three things measured: each juror, the whole jury, and one model asked only who won."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, Literal, TypeAlias

from bot.jury.ballot import TIE, Ballot, Choice, quoted_transcript, read_ballot
from bot.jury.jury import Jury
from bot.jury.tally import Outcome, Tally, alone, count_juror, count_votes
from bot.jury.trial import Trial
from bot.llm import schema
from bot.llm.cache import within
from bot.llm.long_run import SECONDS
from bot.llm.models import Answer, Failure, Models, Question, Usage
from bot.llm.panel import Model
from bot.transcript.labels import label
from bot.transcript.transcript import Transcript
from prompts.loader import render

SINGLE: Final = "single"
HUNG: Final = "hung"
Seat: TypeAlias = int | Literal["single"]  # jurors' seats count from 0
Decision: TypeAlias = Choice | Literal["hung"] | None  # None: no answer

SINGLE_REPLY_TOKENS = 30


@dataclass(frozen=True)
class TimedReading:
    result: Ballot | Failure
    usage: Usage
    seconds: float

    @property
    def decision(self) -> Decision:
        return self.result.winner if isinstance(self.result, Ballot) else None


@dataclass(frozen=True)
class Failed:
    model: str
    cause: str
    readings: int
    detail: str


def who_won_question(transcript: Transcript, shift: int) -> Question[Ballot]:
    labels = [label(n) for n in range(1, transcript.speakers + 1)]
    return Question(
        name="who_won",
        instructions=render("audit/who_won", labels=labels),
        data=quoted_transcript(transcript, shift),
        schema=schema.record(winner=schema.one_of([*labels, TIE])),
        parse=lambda reply: read_ballot(reply, transcript, shift),
        reply_tokens=SINGLE_REPLY_TOKENS,
    )


def decision_of(tally: Tally) -> Decision:
    return None if tally.outcome is Outcome.MISTRIAL else tally.result or HUNG


def recount(jurors: Sequence[Sequence[TimedReading]], speakers: int) -> Decision:
    """Count readings that were given already, as a panel of just these jurors would have."""
    sides = alone(speakers)
    votes = [count_juror("", [each.result for each in own], sides) for own in jurors]
    return decision_of(count_votes(votes, sides))


class Readings:
    """Asks each question once, so that a juror's readings also serve the jury's figures."""

    def __init__(self, models: Models, jury: Jury, single: Model) -> None:
        self.jury = jury
        self.jurors = jury.panel.jurors
        self.single = single
        self._models = models
        self._readings: dict[tuple[Seat, Transcript, int, int], asyncio.Task[TimedReading]] = {}

    @property
    def seats(self) -> range:
        return range(len(self.jurors))

    def model(self, seat: Seat) -> Model:
        return self.single if seat == SINGLE else self.jurors[seat]

    def question(self, seat: Seat, transcript: Transcript, shift: int = 0) -> Question[Ballot]:
        if seat == SINGLE:
            return who_won_question(transcript, shift)
        return self.jury.question(transcript, shift)

    async def read(
        self, seat: Seat, transcript: Transcript, shift: int = 0, take: int = 0
    ) -> TimedReading:
        """Get a seat's reading, asking only once. Another `take` is a fresh call."""
        key = (seat, transcript, shift, take)
        if key not in self._readings:
            self._readings[key] = asyncio.create_task(self._ask(*key))
        return await self._readings[key]

    async def vote(self, transcript: Transcript, take: int = 0) -> Decision:
        """Have the jury vote as it would on a real case, but with no reserve."""
        trial = _AuditedTrial(self._models, transcript, source=self, take=take)
        return decision_of((await self.jury.vote(trial)).tally)

    @property
    def usage(self) -> Usage:
        return sum((reading.usage for _, reading in self._finished()), Usage())

    def failure_rate(self, seat: Seat) -> float:
        own = [reading for reader, reading in self._finished() if reader == seat]
        return sum(reading.decision is None for reading in own) / max(len(own), 1)

    @property
    def failures(self) -> list[Failed]:
        counts: Counter[tuple[str, str]] = Counter()
        details = {}
        for seat, reading in self._finished():
            if isinstance(reading.result, Failure):
                kind = (self.model(seat).name, reading.result.cause.value)
                counts[kind] += 1
                details[kind] = reading.result.detail
        return [Failed(*kind, n, details[kind]) for kind, n in sorted(counts.items())]

    def _finished(self) -> list[tuple[Seat, TimedReading]]:
        return [(key[0], task.result()) for key, task in self._readings.items() if task.done()]

    async def _ask(self, seat: Seat, transcript: Transcript, shift: int, take: int) -> TimedReading:
        question = self.question(seat, transcript, shift)
        seconds = 0.0

        def parse(reply: Mapping[str, Any]) -> Ballot:
            nonlocal seconds
            seconds = reply.get(SECONDS, 0.0)
            return question.parse(reply)

        models = within(self._models, f"seat {seat}, take {take}")
        answer = await models.ask(self.model(seat).name, replace(question, parse=parse))
        return TimedReading(answer.result, answer.usage, seconds)


@dataclass(kw_only=True)
class _AuditedTrial(Trial):
    source: Readings
    take: int

    async def ask(
        self, seat: int, model: str, shift: int, question: Question[Ballot]
    ) -> Answer[Ballot]:
        reading = await self.source.read(seat, self.transcript, shift, self.take)
        return Answer(reading.result, reading.usage)
