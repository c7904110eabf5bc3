"""Takes a stored case through its stages with plain asyncio, from wherever it stopped."""

import asyncio

from bot.cases.channel import Channel, deliver
from bot.cases.court import Court
from bot.cases.fingerprint import seats
from bot.cases.locks import Locks
from bot.cases.updater import Updater
from bot.jury.ballot import SHIFTS


class Runner:
    def __init__(self, court: Court, channel: Channel) -> None:
        self._court = court
        self._channel = channel
        self._trials = Locks()

    async def run(self, case_id: str) -> None:
        court = self._court
        case = await court.store.case(case_id)
        updater = Updater(
            lambda: court.publish(case_id, self._channel),
            self._channel.pause(case.request.destination),
        )

        async def read(seat: str, shift: int) -> None:
            await court.read(case_id, seat, shift)
            updater.changed()

        # Two people who ask about the same argument at once share one jury.
        trial = self._trials(await court.store.trial(case_id))
        async with asyncio.TaskGroup() as background:
            background.create_task(updater.run())
            updater.changed()
            async with trial:
                async with asyncio.TaskGroup() as readings:
                    for seat in seats(case.panel):
                        for shift in SHIFTS:
                            readings.create_task(read(seat, shift))
                    readings.create_task(court.group(case_id))
                await court.tally(case_id)
                updater.changed(urgent=True)
                await court.explain(case_id)
                await court.record(case_id)
            updater.stop()
        await deliver(lambda: court.publish(case_id, self._channel))
