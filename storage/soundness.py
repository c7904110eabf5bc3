"""Whether the database is whole, and can be written to."""

from sqlalchemy.exc import DBAPIError

from storage.queries import Queries


class SqlSoundness(Queries):
    async def fault(self) -> str | None:
        """In the database's own words. Nothing is changed."""
        try:
            async with self._engine.connect() as connection:
                report = (await connection.exec_driver_sql("PRAGMA quick_check(1)")).scalar()
                await connection.exec_driver_sql("DELETE FROM offers WHERE 0")
        except DBAPIError as error:
            return str(error.orig)
        return None if report == "ok" else str(report)
