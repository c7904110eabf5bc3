"""Work that a bot has accepted and not finished."""

import uuid
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Protocol

from bot.chat.place import Place, Request


@dataclass(frozen=True)
class Job:
    """Stored until it has ended in a result or in a message that says why there is none."""

    kind: str  # a JobKind's name
    request: Request
    details: dict[str, str] = field(default_factory=dict)
    id: str = field(default_factory=lambda: uuid.uuid4().hex)


@dataclass(frozen=True)
class Backlog:
    """Jobs that wait or run."""

    in_all: int
    on_platform: int
    in_chat: int


class JobStore(Protocol):
    async def add(self, job: Job) -> None: ...

    async def job(self, job_id: str) -> Job | None: ...

    async def of_requests(self, request_ids: Collection[str]) -> list[Job]: ...

    async def ids(self, platform: str) -> set[str]: ...

    async def orphans(self, platform: str) -> list[Request]:
        """Find the accepted offers and open cases that have no job."""

    async def backlog(self, place: Place) -> Backlog: ...

    async def count_start(self, job_id: str) -> int:
        """Count one more start of the job, and return how many it has had."""

    async def move(self, request: Request) -> None:
        """Store the request's new destination in its jobs."""

    async def remove(self, job_ids: Collection[str]) -> None: ...
