"""Many exports at once are each read once, and by another process."""

import asyncio
from concurrent.futures import ProcessPoolExecutor

import pytest

from adapters import background
from adapters.telegram import files
from bot.errors import InputError
from bot.transcript.argument import prepare_argument
from bot.transcript.selection.selection import Selection
from tests.chats import BUSES, as_text
from tests.fakes.loopback import until


@pytest.fixture
def reader():
    return background.BackgroundReader("Telegram", with_voice_notes=False)


async def test_a_rush_gives_what_a_quiet_reading_gives(reader, tmp_path, monkeypatch):
    pools, start = [], background._one_process
    monkeypatch.setattr(background, "_one_process", lambda: pools.append(start()) or pools[-1])
    good, bad = tmp_path / "good", tmp_path / "bad"
    good.write_text(as_text(BUSES * 30))
    bad.write_text("a shopping list")
    quiet = await reader.excerpt(good, Selection())
    assert pools == []
    reading = (reader.excerpt(file, Selection()) for file in [good] * 19 + [bad])
    *excerpts, refusal = await asyncio.gather(*reading, return_exceptions=True)
    expected = prepare_argument(quiet, Selection())
    assert [prepare_argument(each, Selection()) for each in excerpts] == [expected] * 19
    assert isinstance(refusal, InputError)
    assert isinstance(pools[0], ProcessPoolExecutor)
    assert reader._rush is None


async def test_an_excerpt_is_held_for_its_own_selection_and_not_for_long(
    reader, tmp_path, monkeypatch
):
    monkeypatch.setattr(files, "HELD_SECONDS", 0.05)
    (tmp_path / "chat").write_text(as_text())
    excerpt, held = await reader.excerpt(tmp_path / "chat", Selection()), files.RecentExcerpts()
    held.hold("file", Selection(), excerpt)
    assert [held.find("file", selection) for selection in (Selection(), Selection(last=2))] == [
        excerpt,
        None,
    ]
    await until(lambda: held.find("file", Selection()) is None)
