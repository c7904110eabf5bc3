"""Work that a bot has accepted, and what it takes to get it done whichever process dies."""

import uuid
from collections.abc import Awaitable, Callable, Collection
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Protocol

from bot.chat.place import Place, Request

AT_ONCE_IN_A_CHAT = 5  # in one process, so that a busy chat leaves room for the rest


@dataclass(frozen=True)
class Job:
    """Stored until it has ended in a result or in a message that says why there is none."""

    kind: str  # names its handler
    request: Request
    details: dict[str, str] = field(default_factory=dict)
    id: str = field(default_factory=lambda: uuid.uuid4().hex)


@dataclass(frozen=True)
class Handler:
    """After a crash both start again from the top, so they must be safe to repeat."""

    run: Callable[[Job], Awaitable[None]]
    abandon: Callable[[Job], Awaitable[None]] | None = None  # tidies up after `run` has failed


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
        """Accepted offers and open cases that have no job."""

    async def backlog(self, place: Place) -> Backlog: ...

    async def count_start(self, job_id: str) -> int:
        """How often the job has been started, this time included."""

    async def move(self, request: Request) -> None:
        """The request has a new destination."""

    async def remove(self, job_ids: Collection[str]) -> None: ...


class JobWorker(Protocol):
    platform: str

    async def work(self, job_id: str) -> None:
        """Returns when the job has ended or was interrupted. It stays stored if interrupted."""

    async def drop_withdrawn(self) -> None:
        """Interrupt the jobs under way that are no longer stored."""

    async def start_over(self) -> None:
        """This process was given up for dead. Its jobs stop, and are queued again.

        Even one that another has finished, since a late edit from here may have hidden the result.
        """


class JobQueue(Protocol):
    """Every process of the installation."""

    def running(
        self, platforms: Collection[str], *, working: bool = True, gateway: bool = False
    ) -> AbstractAsyncContextManager[None]:
        """This process joins. Without `working`, it queues jobs and leaves them to the others.

        Only one process can be a platform's `gateway`.
        """

    async def attach(self, doer: JobWorker) -> None:
        """From now on this process can do the jobs of the doer's platform."""

    async def detach(self, doer: JobWorker) -> None: ...

    async def enqueue(self, job: Job) -> None:
        """Have some process do a stored job."""

    def lock(self, *name: object) -> AbstractAsyncContextManager[object]:
        """Holds across processes, until its holder leaves it or dies."""
