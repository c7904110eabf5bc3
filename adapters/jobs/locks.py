"""Locks that hold across processes. They are rows, which go when their worker dies."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.errors import StoreDownError
from bot.services.job_queue import Locks
from storage.workers import SqlWorkers

_RETRY_SECONDS = 0.1


class SharedLocks:
    def __init__(self, workers: SqlWorkers, me: str) -> None:
        self._workers = workers
        self._me = me
        self._local = Locks()
        self._stale: set[str] = set()

    @asynccontextmanager
    async def __call__(self, *parts: object) -> AsyncIterator[None]:
        name = " ".join(map(str, parts))
        async with self._local(name):
            try:
                while not await self._workers.try_lock(name, self._me):  # noqa: ASYNC110
                    await asyncio.sleep(_RETRY_SECONDS)
                yield
            finally:
                self._stale.add(name)
                task = asyncio.current_task()
                if task and not task.cancelling():  # a stop must not wait for the database
                    with suppress(StoreDownError):
                        await self._release(name)

    async def release_stale(self) -> None:
        """Release the locks whose holder was cancelled, or found the database down."""
        for name in list(self._stale):
            if not (local := self._local(name)).locked():
                async with local:
                    await self._release(name)

    async def _release(self, name: str) -> None:
        await self._workers.unlock(name, self._me)
        self._stale.discard(name)
