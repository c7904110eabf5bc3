"""One question to one model, under the project's only retry policy."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from adapters.models.dialect import Dialect
from adapters.models.errors import diagnose, retry_after
from adapters.models.library import litellm
from adapters.models.replies import read_reply
from bot.jury.models import Answer, Cause, Failure, Question, UnreadableReplyError, Usage
from prompts.loader import render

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
# A hung request is dropped at half time, but never so early that a merely slow one is.
_PATIENCE = 60.0


class Call(Generic[T]):
    """`route` holds litellm's `model` and whatever else it needs to reach it."""

    def __init__(self, route: Mapping[str, Any], dialect: Dialect, question: Question[T]) -> None:
        self.dialect = dialect
        self._route = route
        self._question = question
        self._usage = Usage()
        self._failures: Counter[Cause] = Counter()
        self._room = 1

    async def answer(self, seconds: float) -> Answer[T]:
        """`seconds` covers every attempt and the pauses between them."""
        deadline = time.monotonic() + seconds
        while True:
            asked_to_wait = None
            allowed = min(deadline - time.monotonic(), max(_PATIENCE, seconds / 2))
            try:
                response = await self._send(allowed)
            except Exception as error:  # litellm lets through errors of any type
                failure, asked_to_wait = diagnose(error), retry_after(error)
                if relaxed := self.dialect.relaxed(failure, str(error)):
                    self.dialect = relaxed
                    continue
            else:
                result = self._read(response)
                if not isinstance(result, Failure):
                    return Answer(result, self._usage)
                failure = result
            pause = self._pause_after(failure.cause, asked_to_wait)
            if pause is None or time.monotonic() + pause + 0.05 >= deadline:
                return Answer(failure, self._usage)
            await asyncio.sleep(pause)

    async def _send(self, seconds: float) -> Any:
        instructions = self._question.instructions
        if self._failures[Cause.UNREADABLE]:
            schema = json.dumps(self._question.schema)
            instructions += "\n\n" + render("jury/repair", schema=schema)
        self._usage += Usage(calls=1)
        async with asyncio.timeout(seconds):
            return await litellm.acompletion(
                messages=[
                    {"role": "system", "content": instructions},
                    {"role": "user", "content": self._question.data},
                ],
                timeout=seconds + 1,
                max_retries=0,
                drop_params=True,
                **self.dialect.options(self._question, self._room),
                **self._route,
            )

    def _read(self, response: Any) -> T | Failure:
        used = getattr(response, "usage", None)
        self._usage += Usage(
            input_tokens=getattr(used, "prompt_tokens", 0) or 0,
            output_tokens=getattr(used, "completion_tokens", 0) or 0,
            cost_usd=response._hidden_params.get("response_cost"),
        )
        if not response.choices:
            return Failure(Cause.UNREADABLE, "the reply is empty")
        choice = response.choices[0]
        try:
            return read_reply(choice.message.content or "", self._question)
        except UnreadableReplyError as error:
            if _is_refusal(choice):
                return Failure(Cause.REFUSED)
            if choice.finish_reason == "length":
                self._room *= 2
                return Failure(Cause.UNREADABLE, "the reply ran past its token limit")
            return Failure(Cause.UNREADABLE, str(error))

    def _pause_after(self, cause: Cause, asked_to_wait: float | None) -> float | None:
        self._failures[cause] += 1
        if self._failures[cause] >= _ATTEMPTS.get(cause, 1):
            return None
        if cause not in _NEEDS_A_PAUSE:
            return 0
        backoff = _FIRST_PAUSE * 3.0 ** (self._failures[cause] - 1) * random.uniform(1, 1.3)
        return backoff if asked_to_wait is None else asked_to_wait


def _is_refusal(choice: Any) -> bool:
    extras = getattr(choice.message, "provider_specific_fields", None) or {}
    if choice.finish_reason == "content_filter" or extras.get("refusal"):
        return True
    opening = (choice.message.content or "").replace("’", "'").strip().lower()
    return bool(getattr(choice.message, "refusal", None)) or opening.startswith(
        ("i can't", "i cannot", "i won't", "i'm sorry", "i am sorry", "sorry,", "i'm unable")
    )
