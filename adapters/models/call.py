"""One question to one model, asked again where that can help."""

import asyncio
import json
from collections.abc import Mapping
from functools import partial
from typing import Any, Generic, TypeVar

from adapters.models.dialect import Dialect
from adapters.models.errors import diagnose, retry_after
from adapters.models.library import list_price, litellm
from adapters.models.replies import is_refusal, read_reply
from adapters.models.retry import Attempts, RateLimits
from bot.llm.models import Answer, Cause, Failure, Question, UnreadableReplyError, Usage
from prompts.loader import render

T = TypeVar("T")


class Call(Generic[T]):
    """Asks one question of the model that `route`, in litellm's arguments, leads to."""

    def __init__(
        self, route: Mapping[str, Any], dialect: Dialect, question: Question[T], limits: RateLimits
    ) -> None:
        self._limits = limits
        self.dialect = dialect
        self._route = route
        self._question = question
        self._usage = Usage()
        self._room = 1

    async def answer(self, seconds: float, *, race: bool = True) -> Answer[T]:
        """Ask until there is an answer, the attempts run out or `seconds` have passed.

        `race` sends a slow request again, which is no use where one is served at a time.
        """
        attempts, model = Attempts(seconds), self._route["model"]
        while True:
            if not await self._sit_out_pause(attempts):
                return Answer(Failure(Cause.RATE_LIMITED, "it asked for a long pause"), self._usage)
            asked_to_wait = None
            try:
                async with attempts.off_the_clock(self._limits.turn(model)):
                    if self._limits.wait_left(model):  # asked for while this one queued
                        continue
                    send = partial(self._send, attempts)
                    response = await (attempts.race(send) if race else send())
            except Exception as error:  # litellm lets through errors of any type
                failure, asked_to_wait = diagnose(error), retry_after(error)
                if asked_to_wait:
                    self._limits.pause(model, asked_to_wait)
                if relaxed := self.dialect.relaxed(failure, str(error)):
                    self.dialect = relaxed
                    continue
            else:
                result = self._read(response)
                if not isinstance(result, Failure):
                    return Answer(result, self._usage)
                failure = result
            if not await attempts.wait_to_retry(failure.cause, asked_to_wait):
                return Answer(failure, self._usage)

    async def _sit_out_pause(self, attempts: Attempts) -> bool:
        """Wait out any call's Retry-After. Return False, at once, if there is no time to."""
        while wait := self._limits.wait_left(self._route["model"]):
            if wait >= attempts.seconds_for_next():
                return False
            await asyncio.sleep(wait)
        return True

    async def _send(self, attempts: Attempts) -> Any:
        seconds = attempts.seconds_for_next()
        instructions = self._question.instructions
        if attempts.failures[Cause.UNREADABLE]:
            schema = json.dumps(self._question.schema)
            instructions += "\n\n" + render("jury/repair", schema=schema)
        self._usage += Usage(calls=1)
        try:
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
        except (TimeoutError, asyncio.CancelledError):
            self._usage += Usage(cost_usd=None)  # an abandoned request may be billed all the same
            raise

    def _read(self, response: Any) -> T | Failure:
        used = getattr(response, "usage", None)
        read, written = (
            getattr(used, f"{kind}_tokens", 0) or 0 for kind in ("prompt", "completion")
        )
        # litellm reports 0 for some models that it has no price for.
        cost = response._hidden_params.get("response_cost") or list_price(
            self._route["model"], read, written
        )
        self._usage += Usage(0, read, written, cost)
        if not response.choices:
            return Failure(Cause.UNREADABLE, "the reply is empty")
        choice = response.choices[0]
        try:
            return read_reply(choice.message.content or "", self._question)
        except UnreadableReplyError as error:
            if is_refusal(choice):
                return Failure(Cause.REFUSED)
            if choice.finish_reason == "length":
                self._room *= 2
                return Failure(Cause.UNREADABLE, "the reply ran past its token limit")
            return Failure(Cause.UNREADABLE, str(error))
