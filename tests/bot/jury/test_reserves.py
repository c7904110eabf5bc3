"""Bounded calls, Retry-After, and reserve jurors."""

import asyncio
import os

import pytest

from bot.jury.ballot import ballot_question
from bot.llm.models import Cause
from tests.chats import ANA, BEN, as_argument
from tests.fakes.loopback import until
from tests.fakes.provider import Gate, Reply, backs, error

QUESTION = ballot_question(as_argument().transcript, 0, None)
DOWN = error(503, "Service unavailable")


@pytest.fixture
def provider(provider, monkeypatch):
    monkeypatch.setattr("adapters.models.retry._FIRST_PAUSE", 0.001)
    provider.jurors |= {"spare": backs(BEN), "last": backs(BEN)}
    os.environ["JURYBOX_RESERVE_JURORS"] = "openai/one,openai/spare"
    os.environ.update(JURYBOX_PROVIDER_CONCURRENCY="6", JURYBOX_TIMEOUT="20")
    return provider


def models_asked(provider):
    return {asked.model for asked in provider.of_kind("ballot")}


def test_a_reserve_sits_in_for_a_provider_that_is_down_and_the_verdict_says_so(provider, jurybox):
    provider.jurors["two"] = DOWN
    verdict = jurybox("judge", "-", "--json").json
    assert [juror["model"][7:] for juror in verdict["jurors"]] == ["one", "spare", "three"]
    assert verdict["tally"] == {"Speaker 1": 2, "Speaker 2": 1}
    assert verdict["jurors"][1]["replaces"]["model"] == "openai/two"
    said = "two could not sit (provider down or unreachable), so the reserve juror spare took its"
    assert said in " ".join(verdict["notes"])

    provider.jurors["two"], calls = backs(ANA), len(provider.asked)
    os.environ["JURYBOX_RESERVE_JURORS"] = "openai/last"
    again = jurybox("judge", "-", "--json").json
    assert (again["tally"], len(provider.asked)) == (verdict["tally"], calls)


def test_a_reserve_fills_one_seat_and_can_save_a_mistrial(provider, jurybox):
    provider.jurors |= {"two": DOWN, "three": error(402, "Payment required")}
    verdict = jurybox("judge", "-", "--json").json
    assert sorted(juror["status"] for juror in verdict["jurors"]) == ["failed", "voted", "voted"]


def test_no_reserve_is_called_for_a_refusal_or_added_to_a_finished_trial(provider, jurybox):
    provider.jurors["two"] = lambda asked: Reply(None, refusal="No.")
    jurybox("judge", "-")
    provider.jurors["two"] = DOWN
    reserves = os.environ.pop("JURYBOX_RESERVE_JURORS")
    jurybox("judge", "-", "--motion", "Free buses")
    os.environ["JURYBOX_RESERVE_JURORS"] = reserves
    assert jurybox("judge", "-", "--motion", "Free buses", "--json").json["reused"]
    assert models_asked(provider) == {"one", "two", "three"}


async def test_calls_to_one_provider_are_bounded(court, provider):
    provider.jurors = dict.fromkeys(["one", "two"], gate := Gate(backs(ANA)))
    asking = asyncio.gather(
        *(court.models.ask(f"openai/{m}", QUESTION) for m in ["one", "two"] * 5)
    )
    await until(lambda: len(provider.asked) == 6)
    await asyncio.sleep(0.3)
    assert len(provider.asked) == 6
    gate.open()
    assert [answer.usage.calls for answer in await asking] == [1] * 10


async def test_calls_that_sit_out_a_pause_leave_their_places_to_others(court, provider):
    provider.jurors["one"] = error(429, "Slow down", Retry_After="15")
    paused = [asyncio.create_task(court.models.ask("openai/one", QUESTION)) for _ in range(6)]
    await until(lambda: provider.asked)
    await court.models.ask("openai/two", QUESTION)
    assert not any(call.done() for call in paused)
    for call in paused:
        call.cancel()
    await asyncio.wait(paused)


async def test_one_retry_after_holds_back_every_call_to_that_model_alone(court, provider):
    provider.jurors["one"] = error(429, "Slow down", Retry_After="300")
    answers = [await court.models.ask(f"openai/{m}", QUESTION) for m in ("one", "one", "two")]
    assert [answer.result.cause for answer in answers[:2]] == [Cause.RATE_LIMITED] * 2
    assert [asked.model for asked in provider.asked] == ["one", "two"]
