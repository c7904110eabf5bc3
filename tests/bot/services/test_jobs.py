"""How a job ends, whatever goes wrong around it."""

import asyncio
from dataclasses import replace

import pytest

from bot import app
from bot.chat.platform import DeliveryError, DestinationGoneError
from bot.commands.judge import preview
from bot.errors import UserError
from bot.records.case import CaseState
from bot.services.jobs import MOST_STARTS
from tests.chats import ANA, BUSES
from tests.fakes.group import ana, dee, in_chat, other_turns, text_of
from tests.fakes.loopback import until
from tests.fakes.provider import Gate, backs
from tests.fakes.queue import InstantQueue

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize(
    ("faults", "state"),
    [
        ([DeliveryError()] * 3, CaseState.DELIVERED),
        ([DeliveryError()] * 4, CaseState.FAILED),
        ([DestinationGoneError()], CaseState.FAILED),
    ],
)
async def test_delivery_is_retried_but_not_for_ever(group, monkeypatch, faults, state):
    monkeypatch.setattr("bot.chat.platform._WAITS", (0, 0, 0))
    show, left = group.show, list(faults)

    async def failing(destination, view):
        if getattr(view, "final", False) and left:
            raise left.pop()
        return await show(destination, view)

    group.show = failing
    await group.judge()
    (entry,) = await group.office.docket.entries(dee.place)
    assert (await group.office.store.state(entry.case_id), left) == (state, [])
    assert entry.result.winners == (1,)


async def test_a_job_ends_even_if_its_failure_cannot_be_shown(group, caplog):
    async def broken(destination, view):
        raise RuntimeError

    group.show = broken
    await group.judge()
    assert ("could not be wound up" in caplog.text, await group.office.desk.jobs.ids("test")) == (
        True,
        set(),
    )


async def test_an_offer_whose_job_was_never_stored_is_taken_up_while_the_bot_runs(
    group, shared, monkeypatch
):
    monkeypatch.setattr(app, "TICK_SECONDS", 0.01)
    await shared.offers.accept(replace(group.offer(dee), providers=shared.court.providers))
    async with app.keeping_time(group.office):
        await until(lambda: getattr(group.shown.get(1), "final", False))
    assert group.text(1).startswith("Ana Moreau wins")


async def test_a_late_edit_by_a_worker_that_was_frozen_is_set_right(group, shared, provider):
    provider.jurors["one"] = gate = Gate(backs(ANA))
    await preview.judge_now(group.office, dee, group.offer(dee))
    progress = await until(lambda: getattr(group.shown.get(1), "done", 0) == 4 and group.shown[1])
    frozen, provider.jurors["one"] = group.office.desk, backs(ANA)
    await group.start(replace(shared, crew=InstantQueue()))
    await group.settle()
    group.shown[1] = progress
    await frozen.start_over()
    await group.settle()
    gate.open()
    assert (group.text(1)[:15], len(provider.asked)) == ("Ana Moreau wins", 7 + 2)


async def test_a_busy_bot_shows_no_progress_before_the_tally(group, monkeypatch):
    monkeypatch.setattr("bot.services.jobs._BUSY", 1)
    monkeypatch.setattr("bot.chat.live_message._SETTLE_SECONDS", 0)
    show, texts = group.show, []
    group.show = lambda destination, view: texts.append(text_of(view)) or show(destination, view)
    await group.judge()
    assert {text[:16] for text in texts} == {"Getting it ready", "Ana Moreau wins\n"}


async def test_a_chat_that_is_gone_costs_no_model_call(group, provider):
    async def gone(destination, view):
        raise DestinationGoneError

    group.show = gone
    await group.judge()
    assert (provider.asked, await group.office.shared.offers.accepted("test")) == ([], [])


async def test_a_full_queue_refuses_politely_and_the_button_still_works(group, shared):
    await group.change(queue_size=3)
    await group.office.desk.stop()
    offers = [group.offer(in_chat(n)) for n in range(8)]
    answers = await asyncio.gather(
        *(preview.judge_now(group.office, in_chat(n), offer) for n, offer in enumerate(offers)),
        return_exceptions=True,
    )
    assert sum("try again in a few minutes" in str(answer) for answer in answers) == 5
    summary = await group.post(await preview.summarise(group.office, dee, group.offer(dee)))
    assert "more to judge than I can queue" in text_of(
        await group.press_only(dee, summary, "Judge")
    )
    await group.start(shared)
    await group.settle()
    await group.press(dee, summary, "Judge")
    assert sum("wins" in text_of(view) for view in group.shown.values()) == 4


async def test_one_chat_cannot_fill_the_queue_and_those_who_wait_are_told(group):
    await group.change(queue_size=60)
    await group.office.desk.stop()
    for _ in range(6):
        await preview.judge_now(group.office, dee, group.offer(dee))
    with pytest.raises(UserError, match="This chat has many requests waiting"):
        await preview.judge_now(group.office, dee, group.offer(dee))
    await preview.judge_now(group.office, in_chat(1), group.offer(in_chat(1)))
    assert {number: group.text(number) for number in group.shown} == {6: "Waiting in line"}


async def test_a_job_that_keeps_dying_is_given_up_in_plain_words(group, shared, provider):
    await group.office.desk.stop()
    await preview.judge_now(group.office, dee, group.offer(dee))
    (job_id,) = await shared.jobs.ids("test")
    for _ in range(MOST_STARTS):
        await shared.jobs.count_start(job_id)
    await group.start(shared)
    await group.settle()
    assert ("gave up" in group.text(1), provider.asked) == (True, [])


async def test_a_repeat_that_starts_first_hears_the_case_that_is_queued_behind_it(
    group, shared, provider
):
    provider.jurors["one"] = slow = Gate(backs(ANA))
    first = group.offer(dee)
    await preview.judge_now(group.office, dee, first)
    await until(lambda: getattr(group.shown.get(1), "done", 0) == 4)
    await group.office.desk.interrupt()
    slow.open()
    again = await group.judge(ana, [*BUSES, ("Ben Okafor", "lol")])
    assert "judged already" in group.text(again)
    await group.start(shared)
    await group.settle()
    assert (group.text(1)[:15], len(provider.asked)) == ("Ana Moreau wins", 7 + 2)


async def test_a_message_that_was_sent_anew_is_not_sent_again_after_a_stop(group, shared):
    sent, load = [], group.load

    async def show(destination, view):
        if destination.message is None:
            sent.append(100 + len(sent))
            destination = replace(destination, message=sent[-1])
        group.shown[destination.message] = view
        return destination

    def hang(source, wishes):
        return asyncio.Semaphore(0)

    group.show, group.load = show, hang
    offer = group.offer(dee, other_turns("trams"))
    unsent = replace(offer.request, destination=replace(offer.request.destination, message=None))
    await preview.judge_now(group.office, dee, replace(offer, request=unsent))
    while not (await shared.jobs.of_requests([unsent.id]))[0].request.destination.message:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    await group.office.desk.stop()
    group.load = load
    await group.start(shared)
    await group.settle()
    assert (sent, group.text(100)[:15]) == ([100], "Ana Moreau wins")
