"""Signs that a match has stopped being a debate, or stopped teaching anything."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from itertools import pairwise

from bot.arena.bout import SIDES, Bout, MatchDebate
from bot.arena.match import Match
from bot.jury.tally import Outcome
from bot.words import likeness

RUN = 3  # debates in a row that make a plateau, or a rut
_FLAT = 0.1 + 1e-9
_SAME_SPEECH, _SAME_NOTE = 0.7, 0.6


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
