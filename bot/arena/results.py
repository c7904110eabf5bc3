"""All that there is to report about a match, finished or not."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.arena.bout import SIDES, Bout, MatchDebate, other
from bot.arena.claims import BestArgument, best_arguments
from bot.arena.lineup import Lineup
from bot.arena.match import Match
from bot.arena.symptoms import Symptom, symptoms
from bot.llm.cap import Spent

_Z_95 = 1.96


@dataclass(frozen=True)
class Gain:
    """Compares a side's first and last prompts, each against the opponent's first prompt."""

    side: int
    topics: int
    first: float  # win rates
    last: float
    low: float  # a 95% interval for last - first
    high: float


@dataclass(frozen=True)
class LearningTest:
    baseline: tuple[Bout, ...]  # first prompt against first prompt
    learned: dict[int, tuple[Bout, ...]]  # by the side that used its last prompt

    @property
    def gains(self) -> list[Gain]:
        found = (measure_gain(side, self.baseline, bouts) for side, bouts in self.learned.items())
        return list(filter(None, found))


def measure_gain(side: int, baseline: Sequence[Bout], learned: Sequence[Bout]) -> Gain | None:
    pairs = [
        (before.points(side), after.points(side))
        for before, after in zip(baseline, learned, strict=True)
        if not (before.failure or after.failure)
    ]
    if not pairs:
        return None
    first, last = (sum(points) / len(pairs) for points in zip(*pairs, strict=True))
    low, high = paired_interval([after - before for before, after in pairs])
    return Gain(side, len(pairs), first, last, low, high)


def paired_interval(differences: Sequence[float]) -> tuple[float, float]:
    """Return a Wald interval with a gain and a loss added, so few topics never look certain."""
    padded = [*differences, 1, -1]
    mean = sum(padded) / len(padded)
    margin = _Z_95 * math.sqrt(sum((d - mean) ** 2 for d in padded)) / len(padded)
    return max(-1.0, mean - margin), min(1.0, mean + margin)


class MatchStatus(StrEnum):
    FINISHED = "finished"
    UNFINISHED = "unfinished"
    CAPPED = "capped"
    HALTED = "halted"  # by a provider's fault that no topic is to blame for


@dataclass(frozen=True)
class Results:
    status: MatchStatus
    match: Match
    debates: tuple[MatchDebate, ...]
    lineup: Lineup
    spent: Spent
    drawn: tuple[BestArgument, ...] = ()
    learning_test: LearningTest | None = None

    @property
    def judged(self) -> list[Bout]:
        return [bout for debate in self.debates for bout in debate.judged]

    @property
    def failed(self) -> bool:
        """Tell whether the models' failures stopped the match, or left no topic decided."""
        undecided = self.status is MatchStatus.FINISHED and not self.judged
        return undecided or self.status is MatchStatus.HALTED

    def wins(self, side: int) -> int:
        return sum(debate.wins(side) for debate in self.debates)

    def last_words(self, side: int) -> int:
        return sum(bout.last_word == side for bout in self.judged)

    @property
    def leader(self) -> int | None:
        return next((side for side in SIDES if self.wins(side) > self.wins(other(side))), None)

    @property
    def symptoms(self) -> list[Symptom]:
        return symptoms(self.match, self.debates)

    @property
    def gains(self) -> list[Gain]:
        return self.learning_test.gains if self.learning_test else []

    @property
    def arguments(self) -> dict[str, list[BestArgument]]:
        """Group the best arguments by issue."""
        by_issue: dict[str, list[BestArgument]] = {}
        for argument in self.drawn or best_arguments(self.debates):
            by_issue.setdefault(argument.issue, []).append(argument)
        return by_issue
