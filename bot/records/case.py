"""A case and what is stored about it, as plain data."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol, TypeVar

from bot.chat.place import Destination, Request
from bot.jury.ballot import Ballot
from bot.jury.explanation import Explanation
from bot.jury.standard import Standard
from bot.jury.tally import Tally
from bot.llm.models import Failure, Usage
from bot.llm.panel import Model, Panel
from bot.transcript.argument import Argument, Sides


class CaseState(StrEnum):
    OPEN = "open"
    DELIVERED = "delivered"
    FAILED = "failed"


@dataclass(frozen=True)
class Case:
    request: Request
    argument: Argument
    panel: Panel
    language: str | None
    prompt_version: str
    preparation: Usage = field(default_factory=Usage)  # spent before the case could be opened
    estimated_seconds: float | None = None
    appealable: bool = False  # there were other models to appeal to
    first: "AppealedCase | None" = None  # set in an appeal
    standard: Standard | None = None  # None: the general one
    second_standard: Standard | None = None  # for a deep verdict to compare with
    leans: tuple[str, ...] = ()  # what audits had found in this panel

    @property
    def id(self) -> str:
        return self.request.id

    def seated(self, tally: Tally) -> list[Model]:
        """The models behind a tally: any reserves that sat, and in an appeal both juries."""
        panels = [self.panel, *([self.first.panel] if self.first else [])]
        known = {model.name: model for panel in panels for model in panel.cheapest_first}
        # Ballots that an earlier case paid for may be by a reserve that is no longer named.
        return [known.get(j.model) or Model(j.model, j.model, "") for j in tally.jurors]

    @property
    def first_id(self) -> str:
        """The id under which the case and its appeal are on the docket."""
        return self.first.case_id if self.first else self.id


@dataclass(frozen=True)
class AppealedCase:
    case_id: str
    asker_name: str
    panel: Panel
    verdict: "Verdict"


@dataclass(frozen=True)
class Reading:
    """Belongs to a trial, which all cases about the same transcript and panel share."""

    seat: str
    shift: int
    paid_by: str  # a case's id
    ballot: Ballot | None
    failure: Failure | None
    usage: Usage

    @property
    def result(self) -> Ballot | Failure:
        result = self.ballot or self.failure
        assert result is not None
        return result


@dataclass(frozen=True)
class Grouping:
    sides: Sides
    inferred: bool = False
    failure: Failure | None = None
    usage: Usage = field(default_factory=Usage)


@dataclass(frozen=True)
class Verdict:
    tally: Tally
    grouping: Grouping
    usage: Usage
    seconds: float
    reused: bool  # the ballots were cast for an earlier case
    explanation: Explanation | None = None  # None until the judge has spoken, and in a mistrial
    final: bool = False
    appeal: Tally | None = None  # the appeal jury's own count; `tally` is then the sum of both


T = TypeVar("T")


class CaseStore(Protocol):
    async def add_case(self, case: Case, fingerprint: str) -> None:
        """Store the case, unless its id is known, and join it to the fingerprint's trial."""

    async def case(self, case_id: str) -> Case: ...

    async def state(self, case_id: str) -> CaseState | None:
        """None if there is no such case."""

    async def trial(self, case_id: str) -> int: ...

    async def move_case(self, case_id: str, destination: Destination) -> None: ...

    async def close_case(self, case_id: str, state: CaseState) -> None: ...

    async def readings(self, case_id: str) -> list[Reading]:
        """Those of the case's trial, whichever case paid for them."""

    async def add_reading(self, case_id: str, reading: Reading) -> None:
        """A stored ballot always stands; a failure can be replaced until the trial is tallied."""

    async def grouping(self, case_id: str) -> Grouping | None: ...

    async def save_grouping(self, case_id: str, grouping: Grouping) -> None: ...

    async def verdict(self, case_id: str) -> Verdict | None: ...

    async def save_verdict(self, case_id: str, verdict: Verdict) -> None:
        """A mistrial also releases its fingerprint, so that the next case starts afresh."""

    async def earlier_verdicts(self, case_id: str) -> list[Verdict]:
        """Those of the trial's other cases, oldest first."""

    async def recall(self, fingerprint: str, kind: type[T]) -> T | None:
        """What a clerk answered to the same question before."""

    async def remember(self, fingerprint: str, answer: object, case_id: str) -> None:
        """The answer is erased with the case, whether or not that was ever opened."""
