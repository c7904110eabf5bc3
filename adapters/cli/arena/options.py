"""The flags of the arena's commands."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from adapters.cli.options import AsJson, Judge, Jurors, Language

SELF_JUDGING = "--allow-self-judging"


def _text(metavar: str, words: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=words, show_default=False)


def _number(least: int, most: int, words: str) -> Any:
    return Option(min=least, max=most, metavar="N", help=words)


TheMotion = Annotated[str, Argument(metavar="MOTION", help="What to argue over.")]
DebatersModel = Annotated[
    str | None, _text("NAME", "The debaters' model. Default: a cheap one.", "--model")
]
StandardName = Annotated[str | None, _text("NAME", "The jury's standard of evidence.")]
SelfJudging = Annotated[
    bool, Option(SELF_JUDGING, help="Where no other juror is left, let a debater's model judge.")
]
MaxUsd = Annotated[
    float | None, Option(min=0, metavar="USD", help="Stop before spending more. Default: 5.")
]


@dataclass(frozen=True, kw_only=True)
class LineupFlags:
    model: DebatersModel = None
    jurors: Jurors = None
    judge: Judge = None
    standard: StandardName = None
    language: Language = None
    allow_self_judging: SelfJudging = False


@dataclass(frozen=True)
class SparFlags(LineupFlags):
    motion: TheMotion
    name: Annotated[str | None, _text("TEXT", "Your name, which no model will see.")] = None


@dataclass(frozen=True)
class SimulateFlags(LineupFlags):
    motion: TheMotion
    turns: Annotated[int, _number(1, 10, "Speeches a side.")] = 2
    as_json: AsJson = field(default=False, kw_only=True)


@dataclass(frozen=True)
class ArenaFlags:
    """Each is None unless given, so that a resumed match keeps its own."""

    speaker1: Annotated[str | None, _text("TEXT", "One side's position.")] = None
    speaker2: Annotated[str | None, _text("TEXT", "The other side's.")] = None
    motion: Annotated[str | None, _text("TEXT", "A sentence to derive both from.")] = None
    issue: Annotated[list[str] | None, _text("TEXT", "An issue to focus on. Repeat it.")] = None
    topics: Annotated[int | None, _number(1, 20, "Topics in a debate. Default: 5.")] = None
    turns: Annotated[int | None, _number(1, 20, "Speeches a side, a topic. Default: 2.")] = None
    debates: Annotated[int | None, _number(1, 1000, "Debates in all. Default: 3.")] = None
    out: Annotated[Path | None, _text("DIR", "The match's folder.")] = None
    resume: Annotated[Path | None, _text("DIR", "Go on with this match.")] = None
    fork: Annotated[Path | None, _text("DIR", "Go on with a copy of this match.")] = None
    after: Annotated[int | None, _number(0, 1000, "Fork after this debate. Default: last.")] = None
    learning: Annotated[
        bool | None,
        Option("--learning/--no-learning", help="Learn after each debate. Default: on."),
    ] = None
    brief1: Annotated[Path | None, _text("FILE", "A strategic brief for speaker 1.")] = None
    brief2: Annotated[Path | None, _text("FILE", "And for speaker 2.")] = None
    feedback1: Annotated[str | None, _text("TEXT", "A coach's feedback for speaker 1.")] = None
    feedback2: Annotated[str | None, _text("TEXT", "And for speaker 2.")] = None
    coach: Annotated[bool, Option("--coach", help="Ask me for feedback between debates.")] = False
    held_back: Annotated[
        int | None, _number(0, 60, "Topics on which to test learning. Default: about --topics.")
    ] = None
    research: Annotated[
        list[str] | None, _text("PLACE", "Let both search: a folder, a SearXNG URL or web.")
    ] = None
    research1: Annotated[list[str] | None, _text("PLACE", "For speaker 1 alone.")] = None
    research2: Annotated[list[str] | None, _text("PLACE", "For speaker 2 alone.")] = None
    model: DebatersModel = None
    model1: Annotated[str | None, _text("NAME", "Speaker 1's model.")] = None
    model2: Annotated[str | None, _text("NAME", "Speaker 2's model.")] = None
    moderator_model: Annotated[str | None, _text("NAME", "Draws topics, watches for drift.")] = None
    learning_model: Annotated[str | None, _text("NAME", "Writes lessons and prompts.")] = None
    summary_model: Annotated[str | None, _text("NAME", "Draws the claim trees.")] = None
    jurors: Jurors = None
    standard: StandardName = None
    language: Language = None
    allow_self_judging: SelfJudging = False
    max_usd: MaxUsd = None
    estimate: Annotated[bool, Option("--estimate", help="Only say what it would cost.")] = False
    as_json: AsJson = False
