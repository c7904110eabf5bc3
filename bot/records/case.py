"""A case: one request for a verdict, from the moment that its argument is anonymised."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Protocol

from bot.chat.place import Destination, Request
from bot.jury.jury import Jury
from bot.jury.standard import Standard
from bot.jury.trial import Grouping, Reading, Verdict
from bot.llm.models import Usage
from bot.llm.panel import Panel
from bot.transcript.argument import Argument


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
    excused: dict[str, str] = field(default_factory=dict)  # the debater whose model each juror is

    @property
    def id(self) -> str:
        return self.request.id

    @property
    def jury(self) -> Jury:
        standards = (self.standard, *filter(None, [self.second_standard]))
        return Jury(self.panel, standards, self.language, lambda _: self.leans, self.excused)

    @property
    def both_juries(self) -> Jury:
        """Join an appeal's jury to the first, to describe a verdict that adds up their votes."""
        first = self.first.panel.cheapest_first if self.first else ()
        return replace(self.jury, panel=replace(self.panel, jurors=(*first, *self.panel.jurors)))

    @property
    def first_id(self) -> str:
        """Return the id under which the case and its appeal are in the chat's history."""
        return self.first.case_id if self.first else self.id


@dataclass(frozen=True)
class AppealedCase:
    case_id: str
    asker_name: str
    panel: Panel
    verdict: Verdict


class CaseStore(Protocol):
    async def add_case(self, case: Case, fingerprint: str) -> None:
        """Store the case, unless its id is known, and join it to the fingerprint's trial."""

    async def case(self, case_id: str) -> Case | None: ...

    async def state(self, case_id: str) -> CaseState | None:
        """Say how far the case has come, or None if there is no such case."""

    async def trial(self, case_id: str) -> int:
        """Identify the trial that all cases with one transcript and panel share."""

    async def move_case(self, case_id: str, destination: Destination) -> None: ...

    async def close_case(self, case_id: str, state: CaseState) -> None: ...

    async def readings(self, case_id: str) -> list[Reading]:
        """List the readings of the case's trial, whichever case paid for them."""

    async def add_reading(self, case_id: str, reading: Reading) -> None:
        """Store a reading. A ballot always stands; a failure can be replaced until the tally."""

    async def grouping(self, case_id: str) -> Grouping | None: ...

    async def save_grouping(self, case_id: str, grouping: Grouping) -> None: ...

    async def verdict(self, case_id: str) -> Verdict | None: ...

    async def save_verdict(self, case_id: str, verdict: Verdict) -> None:
        """Store the verdict. A mistrial releases its fingerprint, so the next case starts anew."""

    async def earlier_verdicts(self, case_id: str) -> list[Verdict]:
        """List the verdicts of the trial's other cases, oldest first."""
