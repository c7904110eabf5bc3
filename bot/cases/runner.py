"""Takes a stored case through its stages, from wherever it stopped."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from bot.cases.fingerprint import seats
from bot.chat.live_message import Updater
from bot.chat.platform import Channel, deliver
from bot.jury.ballot import SHIFTS
from bot.services.cases import Court
from bot.services.locks import Locks


class Runner:
    def __init__(
        self,
        court: Court,
        channel: Channel,
        lock: Callable[..., AbstractAsyncContextManager[object]] | None = None,
    ) -> None:
        """Without a `lock` that holds across processes, juries are shared within this one."""
        self._court = court
        self._channel = channel
        self._lock = lock or Locks()

    async def run(self, case_id: str, *, brief: bool = False) -> None:
        """`brief` shows nothing before the tally, which saves a busy bot two messages in five."""
        court = self._court
        case = await court.store.case(case_id)
        updater = Updater(
            lambda: court.publish(case_id, self._channel),
            self._channel.pause(case.request.destination),
            only_urgent=brief,
        )
        async with asyncio.TaskGroup() as background:
            background.create_task(updater.run())
            updater.changed()
            await self.hear(case_id, updater.changed)
            updater.stop()
        await deliver(lambda: court.publish(case_id, self._channel))

    async def hear(self, case_id: str, changed: Callable[..., None] = lambda **_: None) -> None:
        """Everything but publishing."""
        court = self._court
        case = await court.store.case(case_id)

        async def read(seat: str, shift: int) -> None:
            await court.read(case_id, seat, shift, known)
            changed()

        # Two people who ask about the same argument at once share one jury.
        async with self._lock("trial", await court.store.trial(case_id)):
            known = await court.store.readings(case_id)
            async with asyncio.TaskGroup() as readings:
                for seat in seats(case.panel):
                    for shift in SHIFTS:
                        readings.create_task(read(seat, shift))
                readings.create_task(court.group(case_id))
            if case.panel.reserves:
                async with asyncio.TaskGroup() as readings:
                    for seat in await court.reserve_seats(case_id):
                        for shift in SHIFTS:
                            readings.create_task(read(seat, shift))
            await court.tally(case_id)
            changed(urgent=True)
            await court.explain(case_id)
            await court.record(case_id)
