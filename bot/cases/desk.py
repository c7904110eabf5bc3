"""Where the bots hand in requests. Each ends in a verdict or a message that says why not."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from bot.cases.case import Request, State
from bot.cases.channel import Channel, DeliveryError, DestinationGoneError
from bot.cases.court import Court
from bot.cases.runner import Runner
from bot.views.failures import error_notice

log = logging.getLogger(__name__)


class Desk:
    def __init__(self, court: Court, channel: Channel, platform: str, narrowing: str) -> None:
        """`narrowing` tells this platform's users how to make an argument shorter."""
        self.court = court
        self._channel = channel
        self._platform = platform
        self._narrowing = narrowing
        self._runner = Runner(court, channel)
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def submit(
        self, request: Request, open_case: Callable[[], Awaitable[object]]
    ) -> asyncio.Task[None]:
        """Handle a request in the background. `open_case` is skipped if its case is stored."""
        if request.id not in self._tasks:
            self._tasks[request.id] = asyncio.create_task(self._handle(request, open_case))
            self._tasks[request.id].add_done_callback(lambda _: self._tasks.pop(request.id))
        return self._tasks[request.id]

    async def resume(self) -> None:
        """Pick up the cases that were under way when the bot last stopped."""
        for case_id in await self.court.store.open_cases(self._platform):
            case = await self.court.store.case(case_id)
            self.submit(case.request, lambda: asyncio.sleep(0))

    async def stop(self) -> None:
        """Leave unfinished cases open, for `resume`."""
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _handle(self, request: Request, open_case: Callable[[], Awaitable[object]]) -> None:
        store = self.court.store
        try:
            state = await store.state(request.id)
            if state is None:
                await open_case()
            if state in (None, State.OPEN):
                await self._runner.run(request.id)
        except DestinationGoneError as error:
            log.warning("Case %s cannot be delivered: %s", request.id, error)
            await store.close_case(request.id, State.FAILED)
        except DeliveryError as error:
            log.warning("Case %s will be delivered at the next start: %s", request.id, error)
        except Exception as error:
            with contextlib.suppress(DeliveryError):
                await self._channel.show(request.destination, error_notice(error, self._narrowing))
            await store.close_case(request.id, State.FAILED)
