"""One topic, argued and decided. Sides are 1 and 2, whoever opens; the jury's labels match them."""

from dataclasses import dataclass

from bot.jury.tally import Tally
from bot.llm.models import Failure

SIDES = (1, 2)


def other(side: int) -> int:
    return 3 - side


@dataclass(frozen=True)
class Topic:
    question: str
    issue: str
    stand_in: bool = False  # from a template, because the moderator gave no fresh one


@dataclass(frozen=True)
class SearchResult:
    title: str
    location: str  # a URL, or a path within the folder
    excerpt: str


@dataclass(frozen=True)
class Speech:
    side: int
    text: str
    query: str = ""
    cited: tuple[SearchResult, ...] = ()
    search_failure: str = ""


@dataclass(frozen=True)
class Drift:
    left_position: tuple[int, ...] = ()
    agreed: bool = False


@dataclass(frozen=True)
class Bout:
    topic: Topic
    opener: int
    last_word: int | None  # None where neither side saw the other's closing speech
    speeches: tuple[Speech, ...]
    tally: Tally | None = None
    drift: Drift | None = None  # None if it could not be checked
    failure: Failure | None = None  # a debater's, or the one behind a mistrial
    failed_model: str = ""

    @property
    def winner(self) -> int | None:
        return self.tally.winner if self.tally else None

    def points(self, side: int) -> float:
        """Score the topic for a side: 1 for a win, and half if nobody won."""
        return 0.5 if self.winner is None else float(self.winner == side)


@dataclass(frozen=True)
class MatchDebate:
    number: int
    prompts: tuple[str, str]
    topics: tuple[Bout, ...]
    prompt_version: str = ""

    @property
    def judged(self) -> list[Bout]:
        return [bout for bout in self.topics if bout.failure is None]

    def wins(self, side: int) -> int:
        return sum(bout.winner == side for bout in self.topics)

    def win_rate(self, side: int) -> float | None:
        judged = self.judged
        return sum(bout.points(side) for bout in judged) / len(judged) if judged else None
