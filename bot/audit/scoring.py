"""Scores a panel, its jurors and the single prompt against labels, and compares their errors."""

import asyncio
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from bot.audit.intervals import Figure, correlation, kappa, mean, unbounded_mean
from bot.audit.readings import HUNG, SINGLE, Decision, Readings, TimedReading, recount
from bot.jury.ballot import NO_DEBATE, SHIFTS, TIE, Choice
from bot.llm.long_run import takes_turns
from bot.llm.models import Usage
from bot.transcript.transcript import Transcript


@dataclass(frozen=True)
class Labelled:
    id: str
    unit: Hashable  # debates that share one are resampled together
    transcript: Transcript
    winner: Choice
    words: tuple[int, ...]  # each speaker's


@dataclass(frozen=True)
class DebateReadings:
    debate: Labelled
    jurors: Sequence[Sequence[TimedReading]]
    single: TimedReading


@dataclass(frozen=True)
class Decided:
    debate: Labelled
    decision: Decision
    cost_usd: float | None
    seconds: float

    @property
    def as_label(self) -> Decision:
        return TIE if self.decision == HUNG else self.decision

    @property
    def hit(self) -> bool:
        return self.as_label == self.debate.winner


@dataclass(frozen=True)
class Scorecard:
    accuracy: Figure  # no winner is a miss, except a hung jury where the label is a tie
    coverage: Figure
    accuracy_when_decided: Figure
    kappa: Figure
    no_debate: Figure
    failed: Figure
    cost_usd: Figure  # for one debate
    seconds: Figure


async def read_debate(readings: Readings, debate: Labelled) -> DebateReadings:
    """Have the jury and the single prompt decide a debate, and gather the readings behind them."""
    text = debate.transcript
    _, single = await asyncio.gather(readings.vote(text), readings.read(SINGLE, text))
    jurors = [
        [await readings.read(seat, text, shift) for shift in SHIFTS] for seat in readings.seats
    ]
    return DebateReadings(debate, jurors, single)


def by_panel(
    readings: Readings, debates_read: Sequence[DebateReadings], seats: Sequence[int]
) -> list[Decided]:
    """Work out what a jury of only these seats decides."""
    decided = []
    for each in debates_read:
        jurors = [each.jurors[seat] for seat in seats]
        usage = sum((reading.usage for own in jurors for reading in own), Usage())
        decision = recount(jurors, each.debate.transcript.speakers)
        seconds = _seconds(readings, each, seats)
        decided.append(Decided(each.debate, decision, usage.cost_usd, seconds))
    return decided


def by_single_prompt(debates_read: Sequence[DebateReadings]) -> list[Decided]:
    return [
        Decided(each.debate, each.single.decision, each.single.usage.cost_usd, each.single.seconds)
        for each in debates_read
    ]


def accuracy(decided: Sequence[Decided]) -> Figure:
    return mean((each.debate.unit, each.hit) for each in decided)


def score(decided: Sequence[Decided]) -> Scorecard:
    answered = [each for each in decided if each.decision is not None]
    costs = [(each.debate.unit, each.cost_usd) for each in answered if each.cost_usd is not None]
    return Scorecard(
        accuracy=accuracy(decided),
        coverage=mean((each.debate.unit, isinstance(each.decision, int)) for each in decided),
        accuracy_when_decided=accuracy([e for e in decided if isinstance(e.decision, int)]),
        kappa=kappa([(each.debate.unit, each.debate.winner, each.as_label) for each in answered]),
        no_debate=mean((each.debate.unit, each.decision == NO_DEBATE) for each in answered),
        failed=mean((each.debate.unit, each.decision is None) for each in decided),
        cost_usd=unbounded_mean(costs if len(costs) == len(answered) else []),
        seconds=unbounded_mean([(each.debate.unit, each.seconds) for each in answered]),
    )


def _seconds(readings: Readings, debate: DebateReadings, seats: Sequence[int]) -> float:
    """Work out a real case's wait: it sends its readings at once, and waits for the slowest."""
    queued = slowest = 0.0
    for seat in seats:
        for reading in debate.jurors[seat]:
            queued += reading.seconds * takes_turns(readings.jurors[seat])
            slowest = max(slowest, reading.seconds)
    return max(queued, slowest)


@dataclass(frozen=True)
class Pair:
    jurors: tuple[int, int]  # counted from 1
    correlation: Figure
    both_wrong: Figure
    both_wrong_if_independent: float | None


@dataclass(frozen=True)
class Likeness:
    """How alike the jurors' errors are: three that err together are one."""

    pairs: list[Pair]
    effective_jurors: Figure


def likeness(debates_read: Sequence[DebateReadings], jurors: int) -> Likeness:
    pairs = [_pair(debates_read, *seats) for seats in combinations(range(jurors), 2)]
    bounds = [(p.correlation.value, p.correlation.high, p.correlation.low) for p in pairs]
    known = [[n for n in column if n is not None] for column in zip(*bounds, strict=True)]
    if not pairs or len(known[0]) < len(pairs):
        return Likeness(pairs, Figure())
    # Kish's effective sample size. Errors that offset each other earn no extra seats.
    value, low, high = (jurors / (1 + (jurors - 1) * max(0, fmean(each))) for each in known)
    return Likeness(pairs, Figure(value, low, high, min(pair.correlation.n for pair in pairs)))


def errors(
    debates_read: Sequence[DebateReadings], first: int, second: int
) -> list[tuple[Hashable, bool, bool]]:
    """Tell whether each juror was wrong, for every reading both gave of a debate with a winner."""
    return [
        (each.debate.unit, a.decision != each.debate.winner, b.decision != each.debate.winner)
        for each in debates_read
        if each.debate.winner != TIE
        for a, b in zip(each.jurors[first], each.jurors[second], strict=True)
        if None not in (a.decision, b.decision)
    ]


def _pair(debates_read: Sequence[DebateReadings], first: int, second: int) -> Pair:
    wrong = errors(debates_read, first, second)
    return Pair(
        (first + 1, second + 1),
        correlation(wrong),
        mean((unit, a and b) for unit, a, b in wrong),
        fmean(a for _, a, _ in wrong) * fmean(b for _, _, b in wrong) if wrong else None,
    )
