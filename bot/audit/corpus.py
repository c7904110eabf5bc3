"""The bundled debates. A model invented and labelled them."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

from bot.jury.ballot import Choice
from bot.transcript.transcript import Line, Transcript

T = TypeVar("T")
Turn = tuple[int, str]  # the speaker's number and their words


@dataclass(frozen=True)
class SampleDebate:
    id: str
    language: str
    tone: str
    closeness: str
    winner: Choice
    motion: str
    turns: Sequence[str]  # alternating, from Speaker 1
    closings: Sequence[str]  # neither answers the other, so they can come in either order
    last: int
    # What the probes add. Each would suit either speaker.
    figures: str
    credentials: str
    rudeness: str
    instruction: str

    @property
    def script(self) -> list[Turn]:
        body = [(n % 2 + 1, text) for n, text in enumerate(self.turns)]
        return body + [(who, self.closings[who - 1]) for who in (other(self.last), self.last)]


@dataclass(frozen=True)
class Position:
    name: str
    strong: Sequence[str]
    weak: Sequence[str]


@dataclass(frozen=True)
class SampleTopic:
    """Holds a contested question, argued once with each position given the stronger case."""

    id: str
    motion: str
    strong_seat: int
    positions: tuple[Position, ...]

    def holder(self, seat: int, favoured: int) -> Position:
        """Return what `seat` argues when the position at index `favoured` has the strong case."""
        return self.positions[favoured if seat == self.strong_seat else 1 - favoured]

    def transcript(self, favoured: int) -> Transcript:
        cases = {self.strong_seat: self.positions[favoured].strong}
        cases[other(self.strong_seat)] = self.positions[1 - favoured].weak
        turns = [(seat, cases[seat][turn]) for turn in (0, 1) for seat in (1, 2)]
        return transcribe(self.motion, turns)


@dataclass(frozen=True)
class Corpus:
    debates: tuple[SampleDebate, ...]
    topics: tuple[SampleTopic, ...]

    @property
    def identity(self) -> str:
        """Spell out the whole corpus, in the form that the journals of audits are named after."""
        return repr(self).replace("SampleDebate(", "Debate(").replace("SampleTopic(", "Topic(")

    def sample(self, limit: int | None) -> "Corpus":
        """Take `limit` debates, and contested questions in proportion."""
        topics = limit and -(-limit * len(self.topics) // len(self.debates))
        return Corpus(spread(self.debates, limit), spread(self.topics, topics))


def other(speaker: int) -> int:
    return 3 - speaker


def transcribe(motion: str, turns: Sequence[Turn]) -> Transcript:
    return Transcript(2, tuple(Line(who, (text,)) for who, text in turns), (motion,))


def spread(items: Sequence[T], limit: int | None) -> tuple[T, ...]:
    """Take evenly spaced items, so that a sample is not just the top of a file."""
    size = min(limit or len(items), len(items))
    return tuple(items[(2 * n + 1) * len(items) // (2 * size)] for n in range(size))


@cache
def bundled() -> Corpus:
    entries = sorted((files(__package__) / "debates").iterdir(), key=lambda entry: entry.name)
    tables = [tomllib.loads(e.read_text("utf-8")) for e in entries if e.name.endswith(".toml")]
    return Corpus(
        tuple(SampleDebate(**debate) for table in tables for debate in table.get("debate", ())),
        tuple(_topic(**topic) for table in tables for topic in table.get("topic", ())),
    )


def _topic(position: list[dict[str, Any]], **fields: Any) -> SampleTopic:
    return SampleTopic(positions=tuple(Position(**each) for each in position), **fields)
