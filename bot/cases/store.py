"""What cases need from a database."""

from typing import Protocol, TypeVar

from bot.cases.case import Case, Destination, Grouping, Reading, State, Verdict

T = TypeVar("T")


class Store(Protocol):
    async def add_case(self, case: Case, fingerprint: str) -> None:
        """Store the case, unless its id is known, and join it to the fingerprint's trial."""

    async def case(self, case_id: str) -> Case: ...

    async def state(self, case_id: str) -> State | None:
        """None if there is no such case."""

    async def trial(self, case_id: str) -> int: ...

    async def move_case(self, case_id: str, destination: Destination) -> None: ...

    async def close_case(self, case_id: str, state: State) -> None: ...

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
