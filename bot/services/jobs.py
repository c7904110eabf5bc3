"""Where the bots hand in work. Each job ends in a result or a message that says why not."""

import asyncio
import contextlib
import logging
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from bot.chat.place import Request
from bot.chat.platform import Channel, DeliveryError, DestinationGoneError, deliver
from bot.chat.view import Progress, View
from bot.errors import StoreDownError, UserError
from bot.records.job import AT_ONCE_IN_A_CHAT, Handler, Job, JobQueue, JobStore
from bot.views.failures import error_notice

log = logging.getLogger(__name__)

MOST_STARTS = 25  # a job that keeps killing its process must not do so for ever
_BUSY = 20  # jobs under way; their progress alone would then near the platforms' flood limits
_CHAT_SHARE = 10  # one chat may fill a tenth of the queue
_WAITING = Progress("Waiting in line")
_FULL = "I have more to judge than I can queue right now. Please try again in a few minutes."
_CHAT_FULL = "This chat has many requests waiting already. Please try again once they are done."
_GIVEN_UP = (
    "I was interrupted again and again while working on this, and gave up. Please ask again."
)


@dataclass
class Desk:
    platform: str
    jobs: JobStore
    crew: JobQueue
    channel: Channel
    narrowing: str
    queue_size: int
    jobs_at_once: int
    _handlers: Mapping[str, Handler] = field(default_factory=dict)
    _running: dict[asyncio.Task[None], Job] = field(default_factory=dict)
    _entering: list[Request] = field(default_factory=list)  # let in, and not yet stored
    _stopped: bool = False
    _door: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def is_busy(self) -> bool:
        return len(self._running) >= _BUSY

    async def start(self, handlers: Mapping[str, Handler]) -> None:
        self._handlers = handlers
        await self.crew.attach(self)

    async def stop(self) -> None:
        """Unfinished jobs stay stored, for another process or the next start."""
        self._stopped = True
        await self.crew.detach(self)
        await self.interrupt()

    @contextlib.asynccontextmanager
    async def accepting(self, job: Job, *, announce: bool = False) -> AsyncIterator[None]:
        """Refuses if the queue is full. Else the block stores what the job needs, and it is queued.

        `announce` makes the request's message say so, if the job will have to wait.
        """
        chat = job.request.place.community
        async with self._door:
            entering = Counter(request.place.community for request in self._entering)
            stored = await self.jobs.backlog(job.request.place)
            in_chat = stored.in_chat + entering[chat]
            if stored.in_all + entering.total() >= self.queue_size:
                raise UserError(_FULL)
            if in_chat >= max(AT_ONCE_IN_A_CHAT, self.queue_size // _CHAT_SHARE):
                raise UserError(_CHAT_FULL)
            self._entering.append(request := job.request)
        busy = stored.on_platform + entering.total() >= self.jobs_at_once
        try:
            yield
            # Before the job exists, or this could land on top of its verdict.
            if announce and (busy or in_chat >= AT_ONCE_IN_A_CHAT):
                with contextlib.suppress(DeliveryError):
                    job = replace(job, request=await self.show(job.request, _WAITING))
            await self.jobs.add(job)
        finally:
            self._entering.remove(request)
        await self.crew.enqueue(job)

    async def submit(self, job: Job) -> None:
        """For work that was accepted earlier, and so cannot be refused."""
        await self.jobs.add(job)
        await self.crew.enqueue(job)

    async def adopt_orphans(self, kind: str) -> None:
        """A crash or an outage can come between storing an offer or an appeal and its job."""
        orphans = await self.jobs.orphans(self.platform)
        entering = {request.id for request in self._entering}
        for request in orphans:
            if request.id not in entering:
                await self.submit(Job(kind, request))

    async def withdraw(self, request_ids: Collection[str]) -> list[Request]:
        """Stop work on requests, in whichever process. Returns those that had any."""
        jobs = await self.jobs.of_requests(request_ids)
        # All at once, or a job that was waiting for another would get going.
        await self.jobs.remove([job.id for job in jobs])
        await self.drop_withdrawn()
        for job in jobs:
            async with self.turn_at(job.request.id):
                pass
        return list({job.request.id: job.request for job in jobs}.values())

    async def show(self, request: Request, view: View) -> Request:
        """Update a job's message. If that had to be sent anew, the job follows it."""
        moved = replace(request, destination=await self.channel.show(request.destination, view))
        if moved != request:
            await self.jobs.move(moved)
        return moved

    async def hand_over(self, request: Request, view: View) -> Request:
        """For what people are waiting for: it outlasts an outage of the platform."""
        return await deliver(lambda: self.show(request, view))

    async def show_progress(self, request: Request, progress: Progress) -> Request:
        """Not worth waiting for. It does raise if the chat is gone, to save paying for nothing."""
        try:
            return await self.show(request, progress)
        except DestinationGoneError:
            raise
        except DeliveryError:
            return request

    def turn_at(self, request_id: str) -> contextlib.AbstractAsyncContextManager[object]:
        """Whoever works on a request holds this."""
        return self.crew.lock("request", request_id)

    async def work(self, job_id: str) -> None:
        if not (job := await self.jobs.job(job_id)) or self._stopped:
            return
        task = asyncio.create_task(self._work(job))
        self._running[task] = job
        task.add_done_callback(self._running.pop)
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    async def drop_withdrawn(self) -> None:
        if running := dict(self._running):
            stored = await self.jobs.ids(self.platform)
            await _cancel([task for task, job in running.items() if job.id not in stored])

    async def interrupt(self) -> None:
        await _cancel(list(self._running))

    async def start_over(self) -> None:
        interrupted = list(self._running.values())
        await self.interrupt()
        for job in interrupted:
            if job.request.destination.message:
                await self.submit(job)

    async def _work(self, queued: Job) -> None:
        async with self.turn_at(queued.request.id):
            if job := await self.jobs.job(queued.id):  # unless it ended or was withdrawn meanwhile
                await self._run(job)
                await self.jobs.remove([job.id])

    async def _run(self, job: Job) -> None:
        """Only a database that is down leaves the job to be started again."""
        try:
            if await self.jobs.count_start(job.id) > MOST_STARTS:
                raise UserError(_GIVEN_UP)
            await self._handlers[job.kind].run(job)
        except Exception as error:
            cause = _first_of(error)
            if isinstance(cause, StoreDownError):
                raise cause from None
            with _logging_faults():
                await self._say_why(job, cause)
            with _logging_faults():
                if abandon := self._handlers[job.kind].abandon:
                    await abandon(job)

    async def _say_why(self, job: Job, error: Exception) -> None:
        if isinstance(error, DeliveryError):
            raise error
        notice = error_notice(error, self.narrowing)
        if latest := await self.jobs.job(job.id):
            await self.hand_over(latest.request, notice)


@contextlib.contextmanager
def _logging_faults() -> Iterator[None]:
    try:
        yield
    except StoreDownError:
        raise
    except DeliveryError as error:
        log.warning("A message cannot be delivered: %s", error)
    except Exception:
        log.exception("A job that failed could not be wound up")


async def _cancel(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        if not task.cancelling():  # a second time would cut its tidying short
            task.cancel()
    if tasks:
        await asyncio.wait(tasks)


def _first_of(error: Exception) -> Exception:
    return _first_of(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error
