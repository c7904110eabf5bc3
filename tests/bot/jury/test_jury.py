"""The jury by itself: who sits, and that no one is paid for nothing."""

from dataclasses import replace

import pytest

from bot.errors import InputError
from bot.jury.jury import Jury
from bot.jury.trial import Trial
from bot.llm.panel import Model, Panel
from tests.chats import as_argument
from tests.fakes.provider import error

TWIN, OTHER = Model("openrouter/openai/gpt-4o-mini", "", ""), Model("ollama/qwen3:14b", "", "")


def test_a_debaters_model_has_no_seat_under_any_providers_name():
    jury = Jury(Panel((TWIN, OTHER), TWIN, (TWIN, OTHER))).without(["azure/gpt-4o-mini"])
    assert jury.panel == Panel((OTHER,), None, (OTHER,))
    assert jury.excused == {TWIN.name: "azure/gpt-4o-mini"}
    with pytest.raises(InputError, match="No juror is left"):
        Jury(Panel((TWIN,))).without(["gpt-4o-mini"])


def test_leans_are_those_of_the_jurors_who_are_left():
    jury = Jury(Panel((TWIN, OTHER)), find_leans=tuple)
    assert jury.without(["gpt-4o-mini"]).leans == (OTHER.name,)


async def test_an_estimate_counts_the_calls_that_a_verdict_makes(shared, provider):
    jury, transcript = shared.juries.default, as_argument().transcript
    verdict = await jury.decide(Trial(shared.models, transcript))
    assert jury.estimate(transcript).calls == verdict.usage.calls == len(provider.asked) == 7


async def test_a_vote_alone_calls_no_reserve_and_no_judge(shared, provider):
    provider.jurors["two"] = error(402, "Payment required")
    jury = shared.juries.default
    jury = replace(jury, panel=replace(jury.panel, reserves=(Model("openai/spare", "", ""),)))
    verdict = await jury.vote(Trial(shared.models, as_argument().transcript))
    assert [juror.status for juror in verdict.tally.jurors] == ["voted", "failed", "voted"]
    assert {asked.model for asked in provider.asked} == {"one", "two", "three"}
