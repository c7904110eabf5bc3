"""All that there is to report about a match, finished or not."""

from dataclasses import dataclass
from enum import StrEnum

from bot.arena.bout import SIDES, Bout, MatchDebate, other
from bot.arena.claims import BestArgument, best_arguments
from bot.arena.gains import Gain, LearningTest
from bot.arena.lineup import Lineup
from bot.arena.match import Match
from bot.arena.symptoms import Symptom, symptoms
from bot.llm.cap import Spent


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
    trial: LearningTest | None = None

    @property
    def judged(self) -> list[Bout]:
        return [bout for debate in self.debates for bout in debate.judged]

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
        return self.trial.gains if self.trial else []

    @property
    def arguments(self) -> dict[str, list[BestArgument]]:
        """By issue."""
        by_issue: dict[str, list[BestArgument]] = {}
        for argument in self.drawn or best_arguments(self.debates):
            by_issue.setdefault(argument.issue, []).append(argument)
        return by_issue
