"""Whether learning helped: a side's last prompt against its first, on topics it never saw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.arena.bout import Bout

_Z_95 = 1.96


@dataclass(frozen=True)
class Gain:
    """Both prompts meet the opponent's first prompt, on the same topics with the same opener."""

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
    """A Wald interval after adding one gain and one loss, so that few topics never look certain."""
    padded = [*differences, 1, -1]
    mean = sum(padded) / len(padded)
    margin = _Z_95 * math.sqrt(sum((d - mean) ** 2 for d in padded)) / len(padded)
    return max(-1.0, mean - margin), min(1.0, mean + margin)
