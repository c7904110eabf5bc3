"""A case and what is stored about it, as plain data."""

import uuid
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum

from bot.cases.place import TERMINAL, Caller, Place
from bot.jury.ballot import Ballot
from bot.jury.judge import Explanation
from bot.jury.models import Failure, Usage
from bot.jury.panel import Model, Panel
from bot.jury.standard import Standard
from bot.jury.tally import Tally
from bot.transcript.argument import Argument, Sides


class State(StrEnum):
    OPEN = "open"
    DELIVERED = "delivered"
    FAILED = "failed"


@dataclass(frozen=True)
class Destination:
    """The one message that shows a case's progress and becomes its verdict."""

    platform: str
    chat: int | None = None
    message: int | None = None
    topic: int | None = None
    link: str | None = None  # to that message, where the platform has such links
    key: str | None = None  # until it is sent: tells a platform that two sends are one

    def below(self, key: str | None = None) -> "Destination":
        """For a new message in the same place."""
        return replace(self, message=None, link=None, key=(key or uuid.uuid4().hex)[:24])


@dataclass(frozen=True)
class Request:
    """Who asked, when, and where the answer goes."""

    id: str
    destination: Destination
    asked_at: datetime
    asker_name: str
    asker_id: str | None = None
    place: Place = TERMINAL
    by_admin: bool = False
    payer: str | None = None

    @classmethod
    def by(cls, caller: Caller, request_id: str, destination: Destination) -> "Request":
        now = datetime.now(UTC)
        return cls(
            request_id,
            destination,
            now,
            caller.name,
            caller.id,
            caller.place,
            caller.admin,
            caller.payer,
        )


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
    first: "FirstHearing | None" = None  # set in an appeal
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
class FirstHearing:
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
