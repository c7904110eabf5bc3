"""Runs jobs at once, for tests that are not about the queue."""

import asyncio

from bot.services.job_queue import Locks


class InstantQueue:
    def __init__(self):
        self.lock = Locks()
        self._runners, self._tasks = {}, set()

    async def attach(self, runner):
        self._runners[runner.platform] = runner
        for job_id in await runner._store.ids(runner.platform):
            self._start(runner, job_id)

    async def detach(self, runner):
        self._runners.pop(runner.platform, None)

    async def enqueue(self, job):
        if runner := self._runners.get(job.request.place.platform):
            self._start(runner, job.id)

    def _start(self, runner, job_id):
        task = asyncio.create_task(runner.work(job_id))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
