"""Keeps a case's message up to date without ever making the jury wait for a chat platform."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from bot.chat.platform import DeliveryError

# Readings tend to finish together. Waiting a moment saves an edit that would delay the tally.
_SETTLE_SECONDS = 0.3


class Updater:
    """Calls `publish` after changes, at most once every `pause` seconds, skipping stale states."""

    def __init__(
        self, publish: Callable[[], Awaitable[None]], pause: float, *, only_urgent: bool = False
    ) -> None:
        self._only_urgent = only_urgent
        self._publish = publish
        self._pause = pause
        self._changed = asyncio.Event()
        self._urgent = asyncio.Event()
        self._stopping = False

    def changed(self, *, urgent: bool = False) -> None:
        if urgent or not self._only_urgent:
            self._changed.set()
        if urgent:
            self._urgent.set()

    def stop(self) -> None:
        self._stopping = True
        self.changed(urgent=True)

    async def run(self) -> None:
        """Returns after `stop`, as soon as one more update would be within the limits."""
        while not self._stopping:
            await self._changed.wait()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._urgent.wait(), _SETTLE_SECONDS)
            if self._stopping:
                return
            self._changed.clear()
            self._urgent.clear()
            # The next update replaces this one anyway.
            with contextlib.suppress(DeliveryError):
                await self._publish()
            await asyncio.sleep(self._pause)
