"""What a case's message can show. Every string is plain text, and none of it is to be trusted."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.jury.tally import Outcome


@dataclass(frozen=True)
class Notice:
    text: str


@dataclass(frozen=True)
class Progress:
    text: str
    done: int = 0
    total: int = 0

    @property
    def bar(self) -> str:
        return "▰" * self.done + "▱" * (self.total - self.done)


@dataclass(frozen=True)
class Citation:
    number: int
    author: str
    quotation: str
    link: str | None  # made by the platform's adapter, so it can be trusted


@dataclass(frozen=True)
class Section:
    title: str
    lines: tuple[str, ...]
    citations: tuple[Citation, ...] = ()


@dataclass(frozen=True)
class Card:
    """A verdict, in the order in which it is read."""

    outcome: Outcome
    headline: str
    tally: str
    warnings: tuple[str, ...]
    sections: tuple[Section, ...]
    small_print: tuple[str, ...]
    footer: str
    final: bool


View: TypeAlias = Notice | Progress | Card
