"""Opens the database and brings it up to date."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import AsyncFileLock
from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import SettingsError

FILE_NAME = "jurybox.db"
_BUSY_SECONDS = 30


@asynccontextmanager
async def open_database(home: Path) -> AsyncIterator[AsyncEngine]:
    path = home / FILE_NAME
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"timeout": _BUSY_SECONDS},
        # SQLite has one writer. Queueing for one connection beats its polling for a lock.
        pool_size=1,
        max_overflow=0,
        pool_timeout=None,
        hide_parameters=True,  # keeps message text out of errors and logs
    )
    event.listen(engine.sync_engine, "connect", _configure)
    try:
        try:
            _create_private(path)
            # Two first runs at once would otherwise both create the tables.
            async with AsyncFileLock(f"{path}.lock"), engine.connect() as connection:
                await connection.run_sync(_migrate, path)
        except (OSError, DBAPIError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error.strerror
            raise SettingsError(
                f"Cannot open the database {path}: {cause}. Set JURYBOX_HOME to a folder "
                "that jurybox may write to, or move a damaged file out of the way."
            ) from error
        yield engine
    finally:
        await engine.dispose()


def _create_private(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)


def _configure(connection: Any, _record: object) -> None:
    for pragma in ("foreign_keys = ON", "synchronous = NORMAL", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(connection: Connection, path: Path) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "storage:migrations")
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise SettingsError(
            f"The database {path} was written by a newer jurybox (format {current}) and was "
            "left untouched. Upgrade jurybox, or set JURYBOX_HOME to another folder."
        )
    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    if current != scripts.get_current_head():
        # The driver starts no transaction for DDL, and half a migration could not be repeated.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        command.upgrade(config, "head")
    connection.commit()
