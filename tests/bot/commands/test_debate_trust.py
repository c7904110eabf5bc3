"""Debates and spars keep the promises that verdicts do: caps, consent, erasure and restarts."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.chat.place import Destination
from bot.commands import privacy
from bot.llm.panel import Model, Panel
from bot.office import buttons
from bot.records.settings import Askers, ChatSettings
from bot.transcript.chat import Person
from storage.backup import back_up, restore
from tests.bot.commands.debating import ANA_DEFENDS, ANA_OPENS, MOTION, hold
from tests.chats import ANA
from tests.fakes.group import ELSEWHERE, PLACE, ana, ben, cy, dee
from tests.fakes.loopback import until
from tests.fakes.provider import always
from tests.storage.contents import stored_text


async def test_a_job_that_is_killed_pays_and_posts_once(hall, provider):
    await hall.open()
    await hall.argue()
    released = hold(provider, "scores")
    await hall.begin(ana, "/roundup")
    await until(lambda: provider.of_kind("scores"))
    await hall.write(ana, ANA_DEFENDS)  # too late for this round, restart or no restart
    message = hall.last
    await hall.restart()
    released.set()
    await hall.group.settle()
    assert (hall.last, len(provider.of_kind("points"))) == (message, 1)
    assert "Round 1 · Ana Moreau wins" in hall.text
    assert len((await hall.debate()).entered) == 4


@pytest.mark.parametrize("contest", ["debate", "spar", "simulation"])
async def test_a_job_that_is_killed_while_it_posts_asks_nothing_again(
    hall, provider, contest, monkeypatch
):
    show, reached = hall.group.show, asyncio.Event()

    async def hang(destination, view):
        if hasattr(view, "rows") and destination.message:
            reached.set()
            await asyncio.Future()
        return await show(destination, view)

    monkeypatch.setattr(hall.group, "show", hang)
    if contest == "debate":
        await hall.open()
        await hall.argue()
        await hall.begin(ana, "/roundup")
    elif contest == "spar":
        await hall.type(ana, f"/spar {MOTION}")
        await hall.say(ana, ANA_OPENS, wait=False)
    else:
        provider.jurors = dict.fromkeys(provider.jurors, always("tie"))
        await hall.begin(ana, f"/simulate {MOTION}")
    await reached.wait()
    before = hall.last, len(provider.asked)
    monkeypatch.setattr(hall.group, "show", show)
    await hall.restart()
    await hall.group.settle()
    assert (hall.last, len(provider.asked)) == before
    assert {"debate": "Round 1 · ", "spar": "Round 1: "}.get(contest, "A draw") in hall.text


@pytest.mark.both_databases
async def test_forgetme_stops_the_scoring_and_erases_every_word(hall, provider):
    await hall.open()
    await hall.argue()
    await hall.type(ben, "/roundup")
    await hall.write(ana, ANA_DEFENDS)
    hold(provider, "scores")
    await hall.begin(ben, "/roundup")
    await until(lambda: len(provider.of_kind("points")) == 2)
    await hall.write(ana, "A message that waits.")
    assert ANA in stored_text()
    await privacy.forget(hall.group.office, ana, ana.id)
    assert "Stopped" in hall.text
    stored = stored_text()
    for words in (ANA, "Moreau", "further away", "that waits", MOTION):
        assert words not in stored
    assert "no debate here" in await hall.type(ben, "/roundup")


@pytest.mark.both_databases
async def test_a_backup_carries_a_debate_and_an_idle_one_expires(hall, shared, engine, tmp_path):
    await hall.open()
    await hall.argue()
    await back_up(engine, tmp_path / "backup")
    await privacy.forget(hall.group.office, ana, ana.id)
    await restore(engine, tmp_path / "backup", replace=True)
    await shared.erasure.expire(datetime.now(UTC) + timedelta(days=29), 30)
    assert "Round 1 · Ana Moreau wins" in await hall.type(ben, "/roundup")
    await hall.type(dee, f"/spar {MOTION}")
    await shared.erasure.expire(datetime.now(UTC) + timedelta(days=31), 30)
    assert (ANA in stored_text(), MOTION in stored_text()) == (False, False)


async def test_an_onlookers_forgetme_takes_their_name_and_spares_the_debate(hall):
    await hall.open()
    await hall.press(cy, hall.board, "Argue for")
    await hall.write(ana, ANA_OPENS, mentioned=(Person(cy.id, cy.name, account=cy.id),))
    assert cy.name in stored_text()
    await privacy.forget(hall.group.office, cy, cy.id)
    assert cy.name not in stored_text()
    assert "Ana Moreau rests" in await hall.type(ana, "/rest")


async def test_a_debate_that_needs_someone_who_opted_out_is_declined(hall, provider, shared):
    await hall.open()
    await hall.argue()
    await shared.communities.set_opted_out(ana, out=True)
    await hall.write(ana, "Written while out.")
    assert "needs Ana Moreau, who chose not to be judged" in await hall.type(ben, "/roundup")
    assert "You chose not to be judged" in await hall.press(ana, hall.board, "Argue for")
    assert (provider.asked, "while out" in stored_text()) == ([], False)


async def test_a_new_provider_reads_nothing_until_each_debater_agrees(hall, provider, court):
    await hall.open()
    await hall.argue()
    jurors = (*court.panel.jurors, Model("openai/four", "Acme", "Acme"))
    await hall.restart(court=replace(court, panel=Panel(jurors)))
    assert "new yes from Ana Moreau and Ben Okafor" in await hall.type(ana, "/roundup")
    assert "Acme" in await hall.press(ana, hall.board, "Argue for")  # the old message named less
    await hall.press(ben, hall.board, "Argue against")
    assert "new yes from Ana Moreau." in await hall.type(ana, "/roundup")
    assert provider.asked == []
    await hall.press(ana, hall.board, "Argue for")
    assert "wins on points" in await hall.type(ana, "/roundup")


async def test_a_button_reaches_no_other_rooms_debate(hall):
    await hall.open()
    actions = [button.action for row in hall.group.shown[hall.board].rows for button in row]
    for caller, chat in ((replace(ana, place=ELSEWHERE), 1), (ana, 2)):
        for action in actions:
            pressed = Destination("test", chat, 9)
            reply = await buttons.press(hall.group.office, caller, pressed, action)
            assert reply.view.text.startswith("That debate is over")


async def test_caps_settings_and_allow_lists_hold(hall, provider, shared):
    await hall.group.change(daily_verdicts=1)
    await hall.open("round: 1h")
    await hall.argue()
    await hall.type(ana, "/roundup")
    await hall.write(ana, ANA_DEFENDS)
    asked = len(provider.asked)
    for command in ("/roundup", "/rest", f"/spar {MOTION}", f"/simulate {MOTION}"):
        await shared.communities.save_settings(PLACE, ChatSettings(askers=Askers.ADMINS))
        assert "Only admins" in await hall.type(ben, command)
    await shared.communities.save_settings(PLACE, ChatSettings())
    for command in ("/roundup", "/rest", f"/simulate {MOTION}"):
        assert "daily limit of 1 verdict" in await hall.type(ana, command)
    await hall.group.change(allowed_chats=("7",))
    assert "This bot is private" in await hall.type(ben, "/debate")
    last = hall.last
    await hall.wait(hours=2)
    assert (hall.last, len(provider.asked), (await hall.debate()).deadline) == (last, asked, None)
