"""The project's only retry policy."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from bot.jury.models import Cause

T = TypeVar("T")

# Causes that are not listed will not go away by asking again.
_ATTEMPTS = {
    Cause.RATE_LIMITED: 4,
    Cause.UNREACHABLE: 3,
    Cause.UNREADABLE: 3,
    Cause.TIMED_OUT: 2,
    Cause.REFUSED: 2,
}
_NEEDS_A_PAUSE = (Cause.RATE_LIMITED, Cause.UNREACHABLE)
_FIRST_PAUSE = 0.5
_PATIENCE = 60.0  # no request is sent twice over for being slower than this


class Attempts:
    """At one request. `seconds` covers them all, and the pauses between them."""

    def __init__(self, seconds: float) -> None:
        self.failures: Counter[Cause] = Counter()
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds

    def seconds_for_next(self) -> float:
        return self._deadline - time.monotonic()

    @asynccontextmanager
    async def off_the_clock(self, turn: asyncio.Semaphore) -> AsyncIterator[None]:
        """Waiting for a turn is not the provider's slowness."""
        queued = time.monotonic()
        async with turn:
            self._deadline += time.monotonic() - queued
            yield

    async def race(self, send: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """A silent request may be hung or merely slow, so at half time a twin joins it."""
        racing = {asyncio.create_task(send())}
        try:
            done, _ = await asyncio.wait(racing, timeout=max(_PATIENCE, self._seconds / 2))
            if not done:
                racing.add(asyncio.create_task(send()))
            while True:
                done, racing = await asyncio.wait(racing, return_when=asyncio.FIRST_COMPLETED)
                answered = [task for task in done if task.exception() is None]
                if answered or not racing:
                    return (answered or list(done))[0].result()
        finally:
            for task in racing:
                task.cancel()
            await asyncio.gather(*racing, return_exceptions=True)

    async def wait_to_retry(self, cause: Cause, asked_to_wait: float | None) -> bool:
        """Count a failure. False, at once, if it is time to give up."""
        pause = self._pause_after(cause, asked_to_wait)
        if pause is None or time.monotonic() + pause + 0.05 >= self._deadline:
            return False
        await asyncio.sleep(pause)
        return True

    def _pause_after(self, cause: Cause, asked_to_wait: float | None) -> float | None:
        self.failures[cause] += 1
        if self.failures[cause] >= _ATTEMPTS.get(cause, 1):
            return None
        if cause not in _NEEDS_A_PAUSE:
            return 0
        backoff = _FIRST_PAUSE * 3.0 ** (self.failures[cause] - 1) * random.uniform(1, 1.3)
        return backoff if asked_to_wait is None else asked_to_wait
