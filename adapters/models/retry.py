"""When a request to a model is sent, and sent again: retries, pauses and rate limits."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from bot.llm.models import Cause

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
_LONGEST_PAUSE = 600.0  # a provider that names tomorrow may relent, or be given more credit


class Attempts:
    """Counts and times the attempts at one request. `seconds` covers them and their pauses."""

    def __init__(self, seconds: float) -> None:
        self.failures: Counter[Cause] = Counter()
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds

    def seconds_for_next(self) -> float:
        return self._deadline - time.monotonic()

    @asynccontextmanager
    async def off_the_clock(self, turn: asyncio.Semaphore) -> AsyncIterator[None]:
        """Take `turn`, and put the deadline back by however long that took."""
        queued = time.monotonic()
        async with turn:
            self._deadline += time.monotonic() - queued
            yield

    async def race(self, send: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Return the first answer to `send`, sending again at half time in case it has hung."""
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
        """Count a failure and pause. Return False, at once, if it is time to give up."""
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


class RateLimits:
    """Bounds the calls in flight to each provider, and holds back a model that asked to pause."""

    def __init__(self, at_once: int) -> None:
        self._turns: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(at_once))
        self._paused_until: dict[str, float] = {}

    def turn(self, model: str) -> asyncio.Semaphore:
        """Return the semaphore that all calls to the provider of `model` share."""
        provider, prefixed, _ = model.partition("/")
        return self._turns[provider if prefixed else ""]

    def pause(self, model: str, seconds: float) -> None:
        """Hold back calls to `model`. Providers limit each model by itself, so the others go on."""
        self._paused_until[model] = time.monotonic() + max(
            self.wait_left(model), min(seconds, _LONGEST_PAUSE)
        )

    def wait_left(self, model: str) -> float:
        """Return the seconds until `model` may be called again."""
        return max(0.0, self._paused_until.get(model, 0) - time.monotonic())
