"""95% intervals that resample whole debates or topics, and stay honest at none and at all.

This is the Bayesian bootstrap with one made-up unit added: the worst possible for the lower
bound, the best possible for the upper. For independent yes-or-no units that is the exact
Clopper–Pearson interval. A plain bootstrap would say that 0 of 8 means "0% to 0%".
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Counts: TypeAlias = NDArray[np.float64]  # the first axis is what is counted
Observation: TypeAlias = tuple[Hashable, Sequence[float]]  # its unit, and its counts

_SEED = 0
_DRAWS, _FEWEST_DRAWS, _MOST_WEIGHTS = 20_000, 1_000, 2_000_000


@dataclass(frozen=True)
class Figure:
    value: float | None = None  # None where nothing could be measured
    low: float | None = None
    high: float | None = None
    n: int = 0


def estimate(
    observations: Iterable[Observation],
    statistic: Callable[[Counts], Counts],
    worst: Sequence[float],
    best: Sequence[float],
) -> Figure:
    """Compute a statistic of summed counts, with its interval.

    `worst` and `best` are the counts of one observation.
    """
    units: dict[Hashable, Counts] = {}
    n = 0
    for unit, counts in observations:
        units[unit] = units.get(unit, 0) + np.array(counts, dtype=float)
        n += 1
    if not n:
        return Figure()
    # Units with the same counts can share one weight, which keeps large files quick.
    rows, copies = np.unique(list(units.values()), axis=0, return_counts=True)
    random = np.random.default_rng(_SEED)
    draws = max(_FEWEST_DRAWS, min(_DRAWS, _MOST_WEIGHTS // len(rows)))
    sums = np.einsum("dr,rc->cd", random.gamma(copies, size=(draws, len(rows))), rows)
    made_up = random.exponential(n / len(units), size=draws)
    with np.errstate(divide="ignore", invalid="ignore"):
        value = float(statistic(copies @ rows))
        if not np.isfinite(value):
            return Figure(n=n)
        low = float(np.nanquantile(statistic(sums + np.outer(worst, made_up)), 0.025))
        high = float(np.nanquantile(statistic(sums + np.outer(best, made_up)), 0.975))
    return Figure(value, min(round(low, 8), value), max(round(high, 8), value), n)


def mean(values: Iterable[tuple[Hashable, float]], least: float = 0, most: float = 1) -> Figure:
    """Average values between `least` and `most`: by default, a rate."""
    observations = ((unit, (value, 1)) for unit, value in values)
    return estimate(observations, lambda sums: sums[0] / sums[1], (least, 1), (most, 1))


def unbounded_mean(values: Sequence[tuple[Hashable, float]]) -> Figure:
    """Average costs or times. The extremes seen stand in for the possible ones."""
    seen = [value for _, value in values]
    return mean(values, min(seen, default=0), max(seen, default=0))


def kappa(pairs: Sequence[tuple[Hashable, Hashable, Hashable]]) -> Figure:
    """Compute Cohen's kappa from each debate's unit and two labels. Speakers count from 1."""
    kinds = list(dict.fromkeys([1, 2, *(label for _, *labels in pairs for label in labels)]))

    def counts(*labels: Hashable) -> list[float]:
        return [1, labels[0] == labels[1], *(label == kind for label in labels for kind in kinds)]

    def statistic(sums: Counts) -> Counts:
        shares = sums / sums[0]
        chance = (shares[2 : 2 + len(kinds)] * shares[2 + len(kinds) :]).sum(axis=0)
        agreement: Counts = (shares[1] - chance) / (1 - chance)
        return agreement

    return estimate(
        ((unit, counts(*labels)) for unit, *labels in pairs),
        statistic,
        worst=np.mean([counts(1, 2), counts(2, 1)], axis=0).tolist(),
        best=np.mean([counts(1, 1), counts(2, 2)], axis=0).tolist(),
    )


def correlation(pairs: Iterable[tuple[Hashable, bool, bool]]) -> Figure:
    """Compute phi, which has no value where either side never varies."""

    def statistic(sums: Counts) -> Counts:
        both, first, second, neither = sums
        margins = (both + first) * (second + neither) * (both + second) * (first + neither)
        phi: Counts = (both * neither - first * second) / np.sqrt(margins)
        return phi

    cells = ((unit, (a and b, a and not b, b and not a, not (a or b))) for unit, a, b in pairs)
    return estimate(cells, statistic, worst=(0, 0.5, 0.5, 0), best=(0.5, 0, 0, 0.5))


def sign_test(pairs: Iterable[tuple[bool, bool]]) -> float:
    """Return the exact chance that the first of each pair leads by this much through luck."""
    differing = [first for first, second in pairs if first != second]
    ways = sum(comb(len(differing), k) for k in range(sum(differing), len(differing) + 1))
    return ways / (1 << len(differing))
