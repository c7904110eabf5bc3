"""Stages are safe to repeat, and a case can be taken up wherever it stopped."""

import asyncio
from datetime import UTC, datetime

import pytest

from bot.cases.fingerprint import seats
from bot.cases.runner import Runner
from bot.chat.place import Destination, Request
from bot.jury.tally import Outcome
from bot.records.case import CaseState
from tests.chats import ANA, as_argument
from tests.fakes.loopback import until
from tests.fakes.provider import Gate, backs, error, faithful_judge

pytestmark = pytest.mark.both_databases


class Screen:
    def __init__(self):
        self.views = []

    def pause(self, destination):
        return 0

    async def show(self, destination, view):
        self.views.append(view)
        return destination


def request(case_id="case"):
    return Request(case_id, Destination("test"), datetime.now(UTC), "Dee")


def stages(court, case_id):
    readings = [(court.read, seat, shift) for seat in seats(court.panel) for shift in (0, 1)]
    steps = [*readings, (court.group,), (court.tally,), (court.explain,)]
    return [lambda step=step: step[0](case_id, *step[1:]) for step in steps]


@pytest.mark.parametrize("done", range(10))
async def test_nothing_is_paid_for_twice_wherever_a_case_stopped(court, provider, done):
    await court.open(request(), as_argument())
    for stage in stages(court, "case")[:done]:
        await stage()
        await stage()
    await court.open(request(), as_argument())
    screen = Screen()
    await Runner(court, screen).run("case")
    assert len(provider.asked) == (await court.store.verdict("case")).usage.calls == 7
    assert (screen.views[-1].headline, screen.views[-1].final) == ("Ana Moreau wins", True)
    assert await court.store.state("case") is CaseState.DELIVERED


async def test_all_readings_run_at_once(court, provider):
    gate = Gate(backs(ANA))
    provider.jurors = dict.fromkeys(provider.jurors, gate)
    await court.open(request(), as_argument())
    running = asyncio.create_task(Runner(court, Screen()).run("case"))
    assert await until(lambda: len(provider.asked) == 6)
    gate.open()
    await running


async def test_two_people_asking_at_once_share_one_jury(court, provider):
    runner = Runner(court, Screen())
    for case_id in "ab":
        await court.open(request(case_id), as_argument())
    await asyncio.gather(runner.run("a"), runner.run("b"))
    assert len(provider.asked) == 7
    assert sorted([(await court.store.verdict(case_id)).reused for case_id in "ab"]) == [0, 1]


async def test_an_interrupted_cases_failures_do_not_spoil_the_next(court, provider):
    provider.jurors |= dict.fromkeys(["one", "two"], error(401, "Incorrect API key"))
    await court.open(request("interrupted"), as_argument())
    for stage in stages(court, "interrupted")[:6]:
        await stage()
    provider.jurors |= dict.fromkeys(["one", "two"], backs(ANA))
    await court.open(request(), as_argument())
    await Runner(court, Screen()).run("case")
    verdict = await court.store.verdict("case")
    assert (verdict.tally.outcome, verdict.usage.calls) == (Outcome.UNANIMOUS, 5)


async def test_a_judge_that_failed_is_asked_again_but_the_jurors_are_not(court, provider):
    for case_id, judge in {"a": error(401, "Incorrect API key"), "b": faithful_judge}.items():
        provider.scripts["explanation"] = judge
        await court.open(request(case_id), as_argument())
        await Runner(court, Screen()).run(case_id)
    verdict = await court.store.verdict("b")
    assert (verdict.usage.calls, verdict.explanation.failure) == (1, None)
