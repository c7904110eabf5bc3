"""Calls to one provider are bounded, and wait when it says so."""

import asyncio
import os

import pytest

from bot.jury.ballot import ballot_question
from bot.llm.models import Cause
from tests.chats import ANA, as_argument
from tests.fakes.loopback import until
from tests.fakes.provider import Gate, backs, error

QUESTION = ballot_question(as_argument().transcript, 0, None)


@pytest.fixture
def provider(provider):
    os.environ.update(JURYBOX_PROVIDER_CONCURRENCY="6", JURYBOX_TIMEOUT="20")
    return provider


async def test_calls_to_one_provider_are_bounded(shared, provider):
    provider.jurors = dict.fromkeys(["one", "two"], gate := Gate(backs(ANA)))
    asking = asyncio.gather(
        *(shared.models.ask(f"openai/{m}", QUESTION) for m in ["one", "two"] * 5)
    )
    await until(lambda: len(provider.asked) == 6)
    await asyncio.sleep(0.3)
    assert len(provider.asked) == 6
    gate.open()
    assert [answer.usage.calls for answer in await asking] == [1] * 10


async def test_calls_that_sit_out_a_pause_leave_their_places_to_others(shared, provider):
    provider.jurors["one"] = error(429, "Slow down", Retry_After="15")
    paused = [asyncio.create_task(shared.models.ask("openai/one", QUESTION)) for _ in range(6)]
    await until(lambda: provider.asked)
    await shared.models.ask("openai/two", QUESTION)
    assert not any(call.done() for call in paused)
    for call in paused:
        call.cancel()
    await asyncio.wait(paused)


async def test_one_retry_after_holds_back_every_call_to_that_model_alone(shared, provider):
    provider.jurors["one"] = error(429, "Slow down", Retry_After="300")
    answers = [await shared.models.ask(f"openai/{m}", QUESTION) for m in ("one", "one", "two")]
    assert [answer.result.cause for answer in answers[:2]] == [Cause.RATE_LIMITED] * 2
    assert [asked.model for asked in provider.asked] == ["one", "two"]
