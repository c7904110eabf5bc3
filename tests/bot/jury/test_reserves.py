"""Reserve jurors, who sit in when a provider is down."""

import os

import pytest

from tests.chats import ANA, BEN
from tests.fakes.provider import Reply, backs, error

DOWN = error(503, "Service unavailable")


@pytest.fixture
def provider(provider, monkeypatch):
    monkeypatch.setattr("adapters.models.retry._FIRST_PAUSE", 0.001)
    provider.jurors |= {"spare": backs(BEN), "last": backs(BEN)}
    os.environ["JURYBOX_RESERVE_JURORS"] = "openai/one,openai/spare"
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
