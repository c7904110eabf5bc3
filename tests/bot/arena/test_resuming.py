import asyncio
import json
from pathlib import Path

import pytest

from bot.arena.arguing import Speaker, speech_question
from bot.llm.cap import CappedModels, CapReachedError, Spent
from bot.llm.models import Answer, Usage
from bot.llm.panel import Model
from tests.bot.arena.debaters import NEW_MATCH, speech
from tests.fakes.loopback import until
from tests.fakes.provider import Gate
from tests.fakes.shortcuts import running_until_killed


def contents(folder):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


def test_a_killed_match_resumes_without_paying_twice(jurybox, provider, wire):
    held = Gate(speech)

    def hold_the_last_speech(asked):
        return held(asked) if len(provider.of_kind("speech")) == 4 else speech(asked)

    provider.scripts["speech"] = hold_the_last_speech
    size = ("--topics", "1", "--turns", "1", "--debates", "2", "--held-back", "0")
    with running_until_killed(*NEW_MATCH, *size, "--out", "match"):
        asyncio.run(until(lambda: len(provider.of_kind("speech")) == 4, seconds=120))
        assert "Another jurybox" in jurybox("arena", "--resume", "match").err
    first = Path("match/debate-1.json")
    written = first.read_bytes(), first.stat().st_mtime_ns
    run = jurybox("arena", "--resume", "match", "--json")
    assert (run.code, run.json["wins"]["Speaker 1"]) == (0, 2)
    assert (first.read_bytes(), first.stat().st_mtime_ns) == written
    assert run.json["usage"]["calls"] == len(provider.asked) - 1
    assert [len(provider.of_kind(kind)) for kind in ("speech", "topics", "lesson")] == [5, 2, 4]
    assert Path("match/speaker-1/learnings.md").read_text(encoding="utf-8").count("Result") == 2


def test_resuming_a_finished_match_costs_and_changes_nothing(play, jurybox, provider):
    first = play("--held-back", 1).json
    calls, files = len(provider.asked), contents("match")
    again = jurybox("arena", "--resume", "match", "--json")
    assert (again.json, "less what was answered before" in again.err) == (first, True)
    assert (len(provider.asked), contents("match")) == (calls, files)
    assert "--resume" in play().err


def test_a_fork_goes_on_from_an_earlier_debate_and_leaves_its_source(play, jurybox, provider):
    play(debates=2)
    files = contents("match")
    provider.asked.clear()
    run = jurybox(
        "arena", "--fork", "match", "--after", 1, "--out", "fork", "--model", "openai/new"
    )
    assert (run.code, contents("match")) == (0, files)
    assert Path("fork/debate-1.json").read_bytes() == files[Path("match/debate-1.json")]
    assert Path("fork/debate-2.json").exists()
    spoken = [(a.model, a.instructions.count("Remember")) for a in provider.of_kind("speech")]
    assert spoken == [("new", 1), ("new", 1)]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("match.json", json.dumps({"version": 2}), "newer"),
        ("debate-1.json", json.dumps({"version": 2}), "newer"),
        ("match.json", "[", "Cannot read"),
        ("debate-1.json", json.dumps({"version": 1}), "Cannot read"),
    ],
)
def test_a_newer_or_damaged_match_is_refused_untouched(play, jurybox, name, text, cause):
    play("--no-learning")
    Path("match", name).write_text(text)
    files = contents("match")
    run = jurybox("arena", "--resume", "match")
    assert (run.code, contents("match")) == (2, files)
    assert cause in run.err


def test_the_cap_stops_a_match_of_unknown_price_and_spans_resumes(play, jurybox, provider):
    run = play("--max-usd", 0.04, topics=3, debates=2)
    assert (run.code, run.json["status"], run.json["usage"]["cost_usd"]) == (0, "capped", None)
    assert 0.01 < run.json["usage"]["counted_usd"] <= 0.04
    assert run.json["usage"]["calls"] == len(provider.asked)
    assert "--resume match --max-usd" in run.err
    again = jurybox("arena", "--resume", "match", "--json")
    assert again.json["status"] == "capped"
    assert again.json["usage"]["counted_usd"] <= 0.04
    assert jurybox("arena", "--resume", "match", "--max-usd", 1, "--json").json["status"] == (
        "finished"
    )
    assert len(provider.of_kind("speech")) == 12


class SlowModels:
    def __init__(self, usage):
        self.usage, self.calls = usage, 0

    async def ask(self, model, question):
        self.calls += 1
        await asyncio.sleep(0)
        return Answer("", self.usage)


async def fifty_at_once(usage, price, cap):
    models = SlowModels(usage)
    capped = CappedModels(models, [Model("m", "", "", price)], cap, Spent())
    question = speech_question(Speaker(1, "m"), "A motion", ())
    asked = (capped.ask("m", question) for _ in range(50))
    answers = await asyncio.gather(*asked, return_exceptions=True)
    assert sum(isinstance(a, CapReachedError) for a in answers) == 50 - models.calls
    return models.calls


@pytest.mark.parametrize(
    ("usage", "price"),
    [(Usage(1, 0, 3000, 0.015), 0.01), (Usage(1, 0, 3000, None), None)],
)
async def test_the_cap_holds_under_parallel_calls(usage, price):
    assert await fifty_at_once(usage, price, cap=0.1) == 6


async def test_calls_that_report_no_usage_still_count():
    assert await fifty_at_once(Usage(1, cost_usd=None), None, cap=0.1) < 30


async def test_free_models_run_under_a_cap_of_nothing():
    assert await fifty_at_once(Usage(1), 0.0, cap=0) == 50
