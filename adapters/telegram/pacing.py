"""Keeps the bot within Telegram's flood limits."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any

from telegram.ext import AIORateLimiter

CHAT_PAUSE = 1.1  # the limit is one message a second, as they arrive


class Pacing(AIORateLimiter):
    """The library keeps the overall and group limits; this adds the one for each chat."""

    def __init__(self) -> None:
        super().__init__(max_retries=3)
        self._free_at: dict[object, float] = {}

    async def process_request(
        self,
        callback: Callable[..., Coroutine[Any, Any, Any]],
        args: Any,
        kwargs: dict[str, Any],
        endpoint: str,
        data: dict[str, Any],
        rate_limit_args: int | None,
    ) -> Any:
        if "chat_id" in data and endpoint != "sendChatAction":
            now = time.monotonic()
            self._free_at = {chat: at for chat, at in self._free_at.items() if at > now}
            turn = self._free_at.get(data["chat_id"], now)
            self._free_at[data["chat_id"]] = turn + CHAT_PAUSE
            await asyncio.sleep(turn - now)
        return await super().process_request(
            callback, args, kwargs, endpoint, data, rate_limit_args
        )
