"""200 exports of 190 messages reach one `jurybox serve` on SQLite at the same moment.

Run `python -m benchmarks.burst`. It exits with 1 when a target is missed. Linux only.
"""

import asyncio
import re
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.crowd import ask, bot_settings, ready, verdicts_in_each_chat
from benchmarks.verdict import scripted_provider
from tests.fakes.bot_api import BotApi
from tests.fakes.processes import Processes

PEOPLE = range(1, 201)
MOST_SECONDS, MOST_MEGABYTES = 60, 600


def peak_megabytes(pid: int) -> float:
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000


async def main() -> int:
    with (
        scripted_provider() as provider,
        BotApi() as api,
        tempfile.TemporaryDirectory() as home,
        Processes() as processes,
    ):
        bot = processes.start("serve", env=bot_settings(provider, api, home))
        await ready(processes)
        start = time.monotonic()
        times = await asyncio.gather(*(ask(api, person) for person in PEOPLE))
        megabytes = peak_megabytes(bot.pid)
    waits = sorted(done - start for _, done in times)
    exactly_one = verdicts_in_each_chat(api, PEOPLE).count(1)
    print(
        f"{exactly_one} of {len(PEOPLE)} chats got one verdict, in {len(provider.asked):,} calls: "
        f"the first after {waits[0]:.1f} s, the last after {waits[-1]:.1f} s "
        f"(target {MOST_SECONDS}); {megabytes:.0f} MB at most (target {MOST_MEGABYTES}); "
        f"Telegram refused {len(api.violations)} requests"
    )
    met = exactly_one == len(PEOPLE) and waits[-1] <= MOST_SECONDS and megabytes <= MOST_MEGABYTES
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
