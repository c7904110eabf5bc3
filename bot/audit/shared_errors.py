"""How alike the jurors' errors are: three that err together are one."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from bot.audit.intervals import Figure, correlation, mean
from bot.audit.scoring import DebateReadings
from bot.jury.ballot import TIE


@dataclass(frozen=True)
class Pair:
    jurors: tuple[int, int]  # counted from 1
    correlation: Figure
    both_wrong: Figure
    both_wrong_if_independent: float | None


@dataclass(frozen=True)
class Likeness:
    pairs: list[Pair]
    effective_jurors: Figure


def likeness(debates_read: Sequence[DebateReadings], jurors: int) -> Likeness:
    pairs = [_pair(debates_read, *seats) for seats in combinations(range(jurors), 2)]
    bounds = [
        (pair.correlation.value, pair.correlation.high, pair.correlation.low) for pair in pairs
    ]
    known = [
        [value for value in column if value is not None] for column in zip(*bounds, strict=True)
    ]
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
