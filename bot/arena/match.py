"""A match as plain data. These field names are the format of its files."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.arena.bout import Topic
from bot.jury.standard import Standard
from bot.llm.models import Failure
from prompts.loader import render

MAX_ADVICE = 20_000  # characters in a brief, or in one piece of feedback
WHOLE_QUESTION = "The question as a whole"


@dataclass(frozen=True)
class AiDebater:
    position: str = ""  # empty until it is derived from the motion
    model: str = ""
    research: tuple[str, ...] = ()  # "web", SearXNG URLs and folders


@dataclass(frozen=True)
class Plan:
    debaters: tuple[AiDebater, AiDebater] = (AiDebater(), AiDebater())
    motion: str = ""
    issues: tuple[str, ...] = ()
    topics: int = 5
    turns: int = 2  # speeches by each side on one topic
    debates: int = 3
    learning: bool = True
    held_back: int | None = None  # None: about a debate's worth
    jurors: tuple[str, ...] = ()
    moderator: str = ""  # empty: a neutral model, as for the summariser
    coach: str = ""  # empty: each side's own model
    summariser: str = ""
    self_judging: bool = False
    standard: Standard | None = None
    language: str | None = None
    max_usd: float = 5.0

    @property
    def positions(self) -> tuple[str, str]:
        return self.debaters[0].position, self.debaters[1].position

    @property
    def test_topics(self) -> int:
        if self.held_back is not None:
            return self.held_back
        # An even number, so that each side opens as often.
        return max(2, self.topics // 2 * 2) if self.learning and self.debates > 1 else 0


@dataclass(frozen=True)
class LearningStep:
    """Records a lesson, or a person's advice, that changed or was meant to change a prompt."""

    side: int
    after: int  # debates finished by then
    kind: Literal["brief", "feedback", "edit", "lesson"]
    text: str = ""  # a human's words, or the prompt that a lesson ends in
    worked: str = ""
    improve: str = ""
    repeats_note: bool = False
    failure: Failure | None = None


@dataclass(frozen=True)
class Version:
    prompt: str
    cause: LearningStep | None  # None for the bare position


@dataclass(frozen=True)
class Match:
    plan: Plan
    held_back: tuple[Topic, ...] = ()
    entries: tuple[LearningStep, ...] = ()

    def adding(self, *entries: LearningStep) -> "Match":
        return replace(self, entries=(*self.entries, *entries))

    def entries_of(self, side: int, *kinds: str) -> list[LearningStep]:
        return [e for e in self.entries if e.side == side and (not kinds or e.kind in kinds)]

    def versions(self, side: int) -> list[Version]:
        """List every prompt that the side has had, oldest first."""
        position = self.plan.positions[side - 1]
        versions = [Version(render("arena/first_prompt", position=position, brief=""), None)]
        for entry in self.entries_of(side):
            prompt = entry.text
            if entry.kind == "brief":
                prompt = render("arena/first_prompt", position=position, brief=entry.text)
                if entry.after == 0:
                    versions = [version for version in versions if version.cause]
            elif entry.kind == "feedback":
                latest = versions[-1].prompt
                prompt = render("arena/coached_prompt", prompt=latest, feedback=entry.text)
            if prompt and not (versions and prompt == versions[-1].prompt):
                versions.append(Version(prompt, entry))
        return versions

    @property
    def prompts(self) -> tuple[str, str]:
        return self.versions(1)[-1].prompt, self.versions(2)[-1].prompt
