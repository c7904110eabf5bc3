"""Keeps the bot within Telegram's flood limits, and rides out its hiccups."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any

from telegram.error import BadRequest, NetworkError, TimedOut
from telegram.ext import AIORateLimiter
from tenacity import AsyncRetrying, retry_if_exception, stop_after_attempt, wait_chain, wait_fixed

CHAT_PAUSE = 1.1  # the limit is one message a second, as they arrive
GROUP_MESSAGES = 20
GROUP_MINUTE = 61.0
RETRY_WAITS = (0.5, 2, 5)
_MOST_WAITING = 10
_WRITES = ("sendMessage", "editMessageText", "sendDocument")


def steady_pause(chat: int) -> float:
    """Return the pause at which a chat can be written to for any length of time."""
    return max(CHAT_PAUSE, GROUP_MINUTE / GROUP_MESSAGES) if chat < 0 else CHAT_PAUSE


class Pacing(AIORateLimiter):
    """Keeps each chat's limit. The library keeps the overall one, and waits when told to."""

    def __init__(self) -> None:
        # The library's own group limit is a bucket, which lets 40 through in the first minute.
        super().__init__(group_max_rate=0, max_retries=3)
        self._turns: dict[int, list[float]] = {}

    def is_crowded(self, chat: int) -> bool:
        now = time.monotonic()
        return sum(turn > now for turn in self._turns.get(chat, ())) >= _MOST_WAITING

    async def process_request(
        self,
        callback: Callable[..., Coroutine[Any, Any, Any]],
        args: Any,
        kwargs: dict[str, Any],
        endpoint: str,
        data: dict[str, Any],
        rate_limit_args: int | None,
    ) -> Any:
        send = super().process_request

        async def attempt() -> Any:
            if endpoint in _WRITES:
                await asyncio.sleep(self._book_turn(data["chat_id"]))
            return await send(callback, args, kwargs, endpoint, data, rate_limit_args)

        def may_pass(error: BaseException) -> bool:
            # A message that timed out may have arrived, and would then be sent twice.
            unsure = isinstance(error, TimedOut) and endpoint.startswith("send")
            passing = isinstance(error, NetworkError) and not isinstance(error, BadRequest)
            return passing and not unsure and endpoint in (*_WRITES, "getFile")

        retrying = AsyncRetrying(
            retry=retry_if_exception(may_pass),
            wait=wait_chain(*map(wait_fixed, RETRY_WAITS)),
            stop=stop_after_attempt(len(RETRY_WAITS) + 1),
            reraise=True,
        )
        return await retrying(attempt)

    def _book_turn(self, chat: int) -> float:
        """Book the chat's next free turn, and return the seconds until then."""
        now = time.monotonic()
        self._turns = {c: ts for c, ts in self._turns.items() if ts[-1] > now - GROUP_MINUTE}
        turns = self._turns.get(chat, [])[-GROUP_MESSAGES:]
        turn = max(now, turns[-1] + CHAT_PAUSE) if turns else now
        if chat < 0 and len(turns) == GROUP_MESSAGES:
            turn = max(turn, turns[0] + GROUP_MINUTE)
        self._turns[chat] = [*turns, turn]
        return turn - now
