"""Tells living workers from dead ones."""

import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic

from filelock import FileLock, Timeout

from storage.workers import SqlWorkers

BEAT_SECONDS = 1.0
SILENT_SECONDS = 15.0


class Heartbeats:
    """Finds dead processes: each counts up in the database, and holds a lock file while it lives.

    So a death on this machine is seen at once, and one elsewhere when its count has stood still.
    No two machines' clocks are compared.
    """

    def __init__(self, workers: SqlWorkers, home: Path) -> None:
        self.me = uuid.uuid4().hex
        self._workers = workers
        self._folder = home.absolute() / "workers"
        self._last_beats: dict[str, tuple[int, float]] = {}
        self._last_look = monotonic()

    @contextmanager
    def present(self) -> Iterator[None]:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self._folder / f"{self.me}.lock"):
            # Made only once it is locked, or a process that is starting could be taken for dead.
            scratch = self._folder / f"{self.me}.files"
            scratch.mkdir()
            # Uploads go here, so that whoever finds this process dead can remove them.
            before, tempfile.tempdir = tempfile.tempdir, str(scratch)
            try:
                yield
            finally:
                tempfile.tempdir = before
                self._clear_away(self.me)

    async def remove_dead(self) -> bool:
        """Remove the workers that died, which frees their locks. True if there were any."""
        beats, now = await self._workers.beats(), monotonic()
        if now - self._last_look > SILENT_SECONDS / 3:
            self._last_beats.clear()  # it was the database or this process that stood still
        self._last_look = now
        for worker, count in beats.items():
            if self._last_beats.get(worker, (None,))[0] != count:
                self._last_beats[worker] = count, now
        silent = {w for w in beats if now - self._last_beats[w][1] > SILENT_SECONDS}
        ended = set(self._ended_here())
        dead = (silent | ended) - {self.me}
        for worker in dead:
            await self._workers.remove(worker)
            self._last_beats.pop(worker, None)
        for worker in ended:
            self._clear_away(worker)
        return bool(dead)

    def _clear_away(self, worker: str) -> None:
        shutil.rmtree(self._folder / f"{worker}.files", ignore_errors=True)
        with suppress(OSError):
            (self._folder / f"{worker}.lock").unlink()

    def _ended_here(self) -> Iterator[str]:
        for mark in self._folder.glob("*.files"):
            if mark.stem != self.me:
                with suppress(Timeout), FileLock(mark.with_suffix(".lock"), timeout=0):
                    yield mark.stem
