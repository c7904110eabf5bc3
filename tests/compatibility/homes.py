"""Saves a JURYBOX_HOME as text, and restores it as if it had been left a moment ago."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

_MOMENT = re.compile(r"\d{4}-\d\d-\d\d(?:([ T])\d\d:\d\d:\d\d)?")
_NEAR = timedelta(days=10)  # other dates are the exports' own


def save_home(home, folder):
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(home, folder, ignore=shutil.ignore_patterns("*.db", "*.db-*", "*.lock"))
    for file in home.glob("*.db"):
        with closing(sqlite3.connect(file)) as database:
            dump = "\n".join(
                ["-- The chats, people and ballots are invented.", *database.iterdump()]
            )
        (folder / f"{file.name}.sql").write_text(f"{dump}\n", encoding="utf-8")
    # Git keeps no empty folder, and a killed process is known by the one that it left.
    empty = [f"{p.relative_to(folder)}" for p in folder.rglob("*/") if not any(p.iterdir())]
    saved = {"at": datetime.now(UTC).isoformat(timespec="seconds"), "folders": sorted(empty)}
    (folder / "saved.json").write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")


def restore_home(folder, home):
    shutil.copytree(folder, home, ignore=shutil.ignore_patterns("*.sql", "saved.json"))
    saved = json.loads((folder / "saved.json").read_bytes())
    for name in saved["folders"]:
        (home / name).mkdir(parents=True, exist_ok=True)
    then, now = datetime.fromisoformat(saved["at"]), datetime.now(UTC).replace(microsecond=0)

    def shifted(found):
        moment = datetime.fromisoformat(found[0]).replace(tzinfo=UTC)
        if abs(moment - then) > _NEAR:
            return found[0]
        if not found[1]:
            return f"{moment.date() + (now.date() - then.date())}"
        return f"{moment + (now - then):%Y-%m-%d{found[1]}%H:%M:%S}"

    for file in folder.glob("*.db.sql"):
        with closing(sqlite3.connect(home / file.stem)) as database:
            database.executescript(_MOMENT.sub(shifted, file.read_text(encoding="utf-8")))
