"""Queries for the processes that do jobs, and the locks that they hold."""

from sqlalchemy import delete, literal, select, update

from storage.queries import Queries
from storage.tables import locks, workers


class SqlWorkers(Queries):
    async def join(self, worker: str) -> None:
        await self._write(self._insert_new(workers, id=worker, beats=0))

    async def beat(self, worker: str) -> bool:
        """Count a heartbeat, or return False if the worker has been given up for dead."""
        beating = update(workers).filter_by(id=worker).values(beats=workers.c.beats + 1)
        return await self._write(beating) == 1

    async def beats(self) -> dict[str, int]:
        return {row.id: row.beats for row in await self._rows(select(workers))}

    async def remove(self, worker: str) -> None:
        """Remove a worker, and with it its locks."""
        await self._write(delete(workers).filter_by(id=worker))

    async def try_lock(self, name: str, worker: str) -> bool:
        """Take a lock if it is free. A worker that has been given up for dead gets none."""
        alive = select(literal(name), workers.c.id).filter_by(id=worker)
        taking = (
            self._insert(locks)
            .from_select(["name", "worker"], alive.with_for_update(read=True, key_share=True))
            .on_conflict_do_update(
                locks.primary_key, set_={"worker": worker}, where=locks.c.worker == worker
            )
        )
        return await self._write(taking) == 1

    async def unlock(self, name: str, worker: str) -> None:
        await self._write(delete(locks).filter_by(name=name, worker=worker))
