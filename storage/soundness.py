"""Whether the database is whole, and can be written to."""

from sqlalchemy.exc import DBAPIError

from storage.queries import Queries, is_postgres


class SqlSoundness(Queries):
    async def fault(self) -> str | None:
        """In the database's own words. Nothing is changed."""
        try:
            async with self._engine.connect() as connection:
                check = "SELECT 'ok'" if is_postgres(connection) else "PRAGMA quick_check(1)"
                report = (await connection.exec_driver_sql(check)).scalar()
                await connection.exec_driver_sql("DELETE FROM offers WHERE 1 = 0")
        except DBAPIError as error:
            return str(error.orig)
        return None if report == "ok" else str(report)
