"""Migrates a database to the current format, or refuses one from a newer version."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.errors import SettingsError
from storage.queries import is_postgres, one_at_a_time


async def bring_up_to_date(engine: AsyncEngine, called: str) -> None:
    async with engine.connect() as connection:
        if is_postgres(connection):
            await connection.execute(one_at_a_time("migration"))
        await connection.run_sync(_migrate, called)
        await connection.commit()


async def format_of(engine: AsyncEngine) -> str | None:
    """Return the database's format, or None if it is no database of ours."""
    async with engine.connect() as connection:
        return await connection.run_sync(_current)


def _current(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _migrate(connection: Connection, called: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "storage:migrations")
    scripts = ScriptDirectory.from_config(config)
    current = _current(connection)
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise SettingsError(
            f"{called} was written by a newer jurybox (format {current}) and was left untouched. "
            "Upgrade jurybox."
        )
    if current != scripts.get_current_head():
        if connection.dialect.name == "sqlite":
            # The driver starts no transaction for DDL, and half a migration could not be repeated.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        command.upgrade(config, "head")
