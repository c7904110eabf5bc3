"""Bounds the calls in flight to each provider, and holds back a model that asked for a pause."""

import asyncio
import time
from collections import defaultdict

_LONGEST_PAUSE = 600.0  # a provider that names tomorrow may relent, or be given more credit


class Throttle:
    def __init__(self, at_once: int) -> None:
        self._turns: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(at_once))
        self._paused_until: dict[str, float] = {}

    def turn(self, model: str) -> asyncio.Semaphore:
        provider, prefixed, _ = model.partition("/")
        return self._turns[provider if prefixed else ""]

    def pause(self, model: str, seconds: float) -> None:
        """Providers limit each model by itself, so its neighbours go on."""
        self._paused_until[model] = time.monotonic() + max(
            self.wait_left(model), min(seconds, _LONGEST_PAUSE)
        )

    def wait_left(self, model: str) -> float:
        return max(0.0, self._paused_until.get(model, 0) - time.monotonic())
