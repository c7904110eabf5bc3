"""Runs jobs at once, for tests that are not about the queue. tests/jobs uses the real crew."""

import asyncio

from bot.services.locks import Locks


class InstantQueue:
    def __init__(self):
        self.lock = Locks()
        self._doers, self._tasks = {}, set()

    async def attach(self, doer):
        self._doers[doer.platform] = doer
        for job_id in await doer.jobs.ids(doer.platform):
            self._start(doer, job_id)

    async def detach(self, doer):
        self._doers.pop(doer.platform, None)

    async def enqueue(self, job):
        if doer := self._doers.get(job.request.place.platform):
            self._start(doer, job.id)

    def _start(self, doer, job_id):
        task = asyncio.create_task(doer.work(job_id))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
