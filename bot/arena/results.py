"""All that there is to report about a match: its score, its learning, and signs of trouble."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from itertools import pairwise

from bot.arena.bout import SIDES, Bout, MatchDebate, other
from bot.arena.claims import BestArgument, best_arguments
from bot.arena.lineup import Lineup
from bot.arena.match import Match
from bot.jury.tally import Outcome
from bot.llm.cap import Spent
from bot.words import likeness

_Z_95 = 1.96
RUN = 3  # debates in a row that make a plateau, or a rut
_FLAT = 0.1 + 1e-9
_SAME_SPEECH, _SAME_NOTE = 0.7, 0.6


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


class Sign(StrEnum):
    AGREEMENT = "agreement"
    LEFT_POSITION = "left_position"
    PLATEAU = "plateau"
    REPEATED_NOTE = "repeated_note"
    UNWATCHED = "drift_not_checked"
    STOCK_TOPICS = "stock_topics"
    SEARCH_FAILED = "search_failed"
    LESSON_FAILED = "lesson_failed"


@dataclass(frozen=True)
class Symptom:
    sign: Sign
    debates: tuple[int, ...]
    side: int | None = None
    detail: str = ""


def symptoms(match: Match, debates: Sequence[MatchDebate]) -> list[Symptom]:
    """Find signs that a match has stopped being a debate, or stopped teaching anything."""

    def where(test: Callable[[Bout], object]) -> tuple[int, ...]:
        return tuple(debate.number for debate in debates if any(map(test, debate.topics)))

    found = [Symptom(Sign.AGREEMENT, where(_agreed)), Symptom(Sign.PLATEAU, _plateau(debates))]
    for side in SIDES:
        found.append(Symptom(Sign.LEFT_POSITION, where(partial(_left, side)), side))
        found += _in_the_notes(match, side)
    troubles = [s.search_failure for d in debates for bout in d.topics for s in bout.speeches]
    found += [
        Symptom(Sign.UNWATCHED, where(lambda bout: not (bout.failure or bout.drift))),
        Symptom(Sign.STOCK_TOPICS, where(lambda bout: bout.topic.stand_in)),
        Symptom(
            Sign.SEARCH_FAILED,
            where(lambda bout: any(speech.search_failure for speech in bout.speeches)),
            detail=next(filter(None, troubles), ""),
        ),
    ]
    return [symptom for symptom in found if symptom.debates]


def _left(side: int, bout: Bout) -> bool:
    return bout.drift is not None and side in bout.drift.left_position


def _agreed(bout: Bout) -> bool:
    if bout.failure or not bout.tally:
        return False
    return (
        bool(bout.drift and bout.drift.agreed)
        or bout.tally.outcome is Outcome.NO_DEBATE
        or likeness(bout.speeches[-2].text, bout.speeches[-1].text) >= _SAME_SPEECH
    )


def _plateau(debates: Sequence[MatchDebate]) -> tuple[int, ...]:
    """Return the latest debates whose win rates lie within ten points, if there are enough."""
    flat: dict[int, float] = {}
    for debate in reversed(debates):
        if (rate := debate.win_rate(1)) is None:
            continue
        if any(abs(rate - later) > _FLAT for later in flat.values()):
            break
        flat[debate.number] = rate
    return tuple(sorted(flat)) if len(flat) >= RUN else ()


def _in_the_notes(match: Match, side: int) -> Iterator[Symptom]:
    lessons = match.entries_of(side, "lesson")
    yield Symptom(Sign.LESSON_FAILED, tuple(e.after for e in lessons if e.failure), side)
    notes = [entry for entry in lessons if entry.improve]
    rut = notes[-1:]
    for later, earlier in pairwise(reversed(notes)):
        if not later.repeats_note and likeness(earlier.improve, later.improve) < _SAME_NOTE:
            break
        rut.insert(0, earlier)
    if len(rut) >= RUN:
        yield Symptom(Sign.REPEATED_NOTE, tuple(e.after for e in rut), side, rut[-1].improve)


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
