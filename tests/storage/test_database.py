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

from bot.cases.case import Destination, Request
from bot.errors import SettingsError
from bot.jury.listener import Speech
from bot.jury.sides import Placement
from bot.jury.turns import Turns
from bot.office.offer import OFFER_LIFETIME, Offer
from bot.transcript.wishes import Wishes
from bot.views.verdict import verdict_card
from storage.cases import SqlStore
from storage.codec import dump
from storage.database import FILE_NAME, open_database
from storage.offers import SqlOffers
from storage.tables import metadata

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


@pytest.mark.parametrize("script", FORMATS, ids=lambda path: path.stem)
async def test_every_stored_format_opens_whole(tmp_path, script):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript(script.read_text(encoding="utf-8"))
    stored = query(
        tmp_path, "SELECT id, cases.data, verdicts.data FROM cases JOIN verdicts ON id = case_id"
    )
    answers = query(tmp_path, "SELECT fingerprint, data FROM clerk_answers")
    kinds = {"sides": Placement, "voices": Turns, "lines": Speech}
    async with open_database(tmp_path) as engine:
        store, headlines = SqlStore(engine), []
        for case_id, case_data, verdict_data in stored:
            case, verdict = await store.case(case_id), await store.verdict(case_id)
            assert holds(dump(case), json.loads(case_data))
            assert holds(dump(verdict), json.loads(verdict_data))
            assert len(await store.readings(case_id)) == 6
            assert await store.grouping(case_id) == verdict.grouping
            headlines.append(verdict_card(case, verdict).headline)
        for fingerprint, data in answers:
            answer = json.loads(data)
            assert holds(dump(await store.recall(fingerprint, kinds[next(iter(answer))])), answer)
        (offer,) = await SqlOffers(engine).accepted("telegram")
    assert len(answers) == len(kinds)
    assert offer.wishes.between == ("Ana", "Ben")
    assert sorted(headlines) == [
        "Ana Moreau wins",
        "Ana wins",
        "Mistrial: no verdict",
        "The side of Ben Okafor and Cy Lindqvist wins",
    ]


async def test_an_offer_is_accepted_once_and_expires_only_if_it_was_not(engine):
    def offer(offer_id, made):
        return Offer(Request(offer_id, Destination("telegram"), made, "Dee"), "file", Wishes())

    offers, long_ago = SqlOffers(engine), datetime.now(UTC) - OFFER_LIFETIME * 2
    taken = offer("taken", long_ago)
    await offers.save(taken)
    assert [await offers.accept(taken), await offers.accept(taken)] == [True, False]
    await offers.save(offer("stale", long_ago))
    assert await offers.find("stale") is None
    await offers.save(offer("fresh", datetime.now(UTC)))
    assert (await offers.find("fresh")).request.id == "fresh"
    assert await offers.accepted("telegram") == [taken]
