import asyncio
import json
import sqlite3
import stat
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.cases.case import Case, Destination, Reading, Request, Verdict
from bot.errors import SettingsError
from bot.jury.listener import Speech
from bot.jury.sides import Placement
from bot.jury.turns import Turns
from bot.office.offer import OFFER_LIFETIME, Offer
from bot.office.registry import Kept
from bot.office.rules import ChatSettings
from bot.views.docket import entry_line
from bot.views.verdict import verdict_card
from storage.cases import SqlStore
from storage.codec import dump, load
from storage.communities import SqlCommunities
from storage.database import FILE_NAME, open_database
from storage.docket import SqlDocket
from storage.offers import SqlOffers
from storage.tables import metadata
from tests.office.group import PLACE

FORMATS = sorted(Path(__file__).with_name("formats").glob("*.sql"))


def query(home, sql):
    with closing(sqlite3.connect(home / FILE_NAME)) as database, database:
        return database.execute(sql).fetchall()


async def test_the_migrations_build_exactly_the_declared_tables(tmp_path):
    async with open_database(tmp_path / "new") as engine, engine.connect() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    assert differences == []
    assert stat.S_IMODE((tmp_path / "new" / FILE_NAME).stat().st_mode) == 0o600


async def test_first_runs_at_once_do_not_collide(tmp_path):
    async def run():
        async with open_database(tmp_path):
            pass

    await asyncio.gather(run(), run(), run())
    assert len(query(tmp_path, "SELECT * FROM alembic_version")) == 1


async def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    query(tmp_path, "CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(SettingsError, match="newer jurybox"):
        async with open_database(tmp_path):
            pass
    assert (tmp_path / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize(("home", "cause"), [(".", "not a database"), (FILE_NAME, "exists")])
async def test_an_unusable_home_is_named(tmp_path, home, cause):
    (tmp_path / FILE_NAME).write_text("a shopping list, and quite a long one " * 9)
    with pytest.raises(SettingsError, match=f"{cause}.*JURYBOX_HOME"):
        async with open_database(tmp_path / home):
            pass


def test_a_run_stores_its_case_readings_and_verdict_with_the_prompt_version(
    provider, jurybox, tmp_path
):
    version = jurybox("judge", "-", "--json").json["prompt_version"]
    for table, rows in {"cases": 1, "readings": 6, "verdicts": 1}.items():
        assert (
            query(tmp_path / "home", f"SELECT prompt_version FROM {table}") == [(version,)] * rows
        )
    assert "Moreau" not in str(query(tmp_path / "home", "SELECT * FROM readings, verdicts"))


def holds(now, then):
    """Whether everything stored `then` is still there; fields may have been added since."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.fixture(params=FORMATS, ids=lambda path: path.stem)
async def stored(request, tmp_path):
    """The rows of an old database, by table, and that database as this version opens it."""
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript(request.param.read_text(encoding="utf-8"))
        database.row_factory = sqlite3.Row
        tables = [row[0] for row in database.execute("SELECT DISTINCT tbl_name FROM sqlite_master")]
        rows = {table: database.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
    async with open_database(tmp_path) as engine:
        yield rows, engine


async def test_every_stored_value_is_read_whole(stored):
    rows, _ = stored
    kinds = {"cases": Case, "readings": Reading, "verdicts": Verdict, "offers": Offer}
    kinds |= {"chat_settings": ChatSettings, "kept_messages": Kept}
    answers = {"sides": Placement, "voices": Turns, "lines": Speech}
    for table in [*kinds, "clerk_answers"]:
        assert rows[table]
        for data in (json.loads(row["data"]) for row in rows[table]):
            assert holds(dump(load(kinds.get(table) or answers[next(iter(data))], data)), data)


async def test_stored_verdicts_and_records_still_read_the_same(stored):
    rows, engine = stored
    store, headlines = SqlStore(engine), []
    for case_id in (row["id"] for row in rows["cases"]):
        case, verdict = await store.case(case_id), await store.verdict(case_id)
        assert len(await store.readings(case_id)) == 2 * len(case.panel.jurors)
        assert await store.grouping(case_id) == verdict.grouping
        headlines.append(verdict_card(case, verdict).headline)
    assert sorted(headlines) == [
        "Ana Moreau wins",
        "Ana Moreau wins",
        "Ana wins",
        "Ben Okafor wins",
        "Mistrial: no verdict",
        "The side of Ben Okafor and Cy Lindqvist wins",
    ]
    (entry,) = await SqlDocket(engine).entries(PLACE)
    assert entry_line(entry).text.endswith("Ben Okafor beat Ana Moreau 3–2, after an appeal")
    assert len(entry.marks) == 4
    assert (await SqlCommunities(engine).settings(PLACE)).language == "French"
    assert await SqlCommunities(engine).opted_out("test", ["1", "3"]) == {"3"}


async def test_an_offer_is_accepted_once_and_cannot_be_found_once_it_is_old(engine):
    def offer(offer_id, made):
        return Offer(Request(offer_id, Destination("telegram"), made, "Dee"), {"file": "1"})

    offers, now = SqlOffers(engine), datetime.now(UTC)
    taken, stale, fresh = (
        offer("taken", now),
        offer("stale", now - OFFER_LIFETIME),
        offer("new", now),
    )
    for each in (taken, stale, fresh):
        await offers.save(each)
    assert [await offers.accept(taken), await offers.accept(taken)] == [True, False]
    assert [await offers.find(id_) for id_ in ("taken", "stale", "new")] == [None, None, fresh]
    assert await offers.accepted("telegram") == [taken]


def test_a_damaged_row_is_named_without_being_quoted():
    with pytest.raises(ValueError, match=r"^a stored Speech is damaged at lines$"):
        load(Speech, {"lines": "something private"})
