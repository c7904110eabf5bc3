"""Where the bots hand in requests. Each ends in a verdict or a message that says why not."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from bot.cases.case import Request, State
from bot.cases.channel import Channel, DeliveryError, DestinationGoneError, deliver
from bot.cases.court import Court
from bot.cases.runner import Runner
from bot.views.failures import error_notice

log = logging.getLogger(__name__)


class Desk:
    def __init__(self, court: Court, channel: Channel, narrowing: str) -> None:
        self._store = court.store
        self._channel = channel
        self._narrowing = narrowing
        self._runner = Runner(court, channel)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._requests: dict[str, Request] = {}

    def submit(
        self,
        request: Request,
        admit: Callable[[], Awaitable[object]] | None = None,
        afterwards: Callable[[str], Awaitable[None]] | None = None,
    ) -> asyncio.Task[None]:
        """In the background: `admit` the request, and run its case if that opened one."""
        previous = self._tasks.get(request.id)

        async def handle() -> None:
            if previous:
                await asyncio.wait([previous])
            self._requests[request.id] = request
            await self._handle(request.id, admit)
            if afterwards:
                await afterwards(request.id)

        task = self._tasks[request.id] = asyncio.create_task(handle())
        task.add_done_callback(lambda _: self._forget(request.id, task))
        return task

    def moved(self, request: Request) -> None:
        """Errors are to be shown at the request's new destination."""
        self._requests[request.id] = request

    async def finished(self, request_id: str) -> None:
        if task := self._tasks.get(request_id):
            await asyncio.wait([task])

    async def withdraw(self, request_id: str) -> Request | None:
        """Stop work on a request. Returns it if there was any."""
        task, request = self._tasks.get(request_id), self._requests.get(request_id)
        if task:
            task.cancel()
            await asyncio.wait([task])
        return request

    async def stop(self) -> None:
        """Unfinished cases stay open, for the next start."""
        await asyncio.gather(*map(self.withdraw, list(self._tasks)))

    def _forget(self, request_id: str, task: asyncio.Task[None]) -> None:
        if self._tasks.get(request_id) is task:
            del self._tasks[request_id]
            self._requests.pop(request_id, None)

    async def _handle(self, request_id: str, admit: Callable[[], Awaitable[object]] | None) -> None:
        try:
            if admit:
                await admit()
            if await self._store.state(request_id) is State.OPEN:
                await self._runner.run(request_id)
        except DestinationGoneError as error:
            log.warning("Case %s cannot be delivered: %s", request_id, error)
            await self._store.close_case(request_id, State.FAILED)
        except DeliveryError as error:
            log.warning("Case %s will be delivered at the next start: %s", request_id, error)
        except Exception as error:
            notice = error_notice(error, self._narrowing)
            destination = self._requests[request_id].destination
            with contextlib.suppress(DeliveryError):
                await deliver(lambda: self._channel.show(destination, notice))
            await self._store.close_case(request_id, State.FAILED)
