"""100 verdicts across two workers on PostgreSQL, with 20 SIGKILLs at seeded random moments.

Each worker has a folder of its own, as on two machines, and every other one that is killed comes
back in a new folder: its death then shows only as silence.
Run `python -m benchmarks.kills [SEED]`. It exits with 1 if a verdict is lost or doubled.
"""

import asyncio
import random
import sys
import tempfile
import time
from collections import Counter

import psycopg

from benchmarks.crowd import ask, bot_settings, ready, verdicts_in_each_chat
from benchmarks.verdict import scripted_provider
from tests.fakes.bot_api import BotApi
from tests.fakes.postgres import Postgres
from tests.fakes.processes import Processes

KILLS, VERDICTS_A_KILL = 20, 5
CALLS_A_VERDICT = 7
LEFT_OVER = {
    "jobs": "jobs",
    "locks": "locks WHERE name != 'gateway telegram'",  # `serve` holds that one while it lives
    "workflows": "dbos.workflow_status",
}


def count(url: str, rows: str) -> int:
    with psycopg.connect(url) as connection:
        return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


async def main(seed: int) -> int:
    chance, asking, under_way = random.Random(seed), [], []
    with (
        Postgres(durable=True) as postgres,
        scripted_provider() as provider,
        BotApi() as api,
        tempfile.TemporaryDirectory() as folder,
        Processes() as processes,
    ):
        url = postgres.new_database()

        def start(home: str, *command: str):
            env = bot_settings(provider, api, f"{folder}/{home}", JURYBOX_DATABASE_URL=url)
            return processes.start(*command, env=env)

        start("gateway", "serve", "--gateway-only")
        homes = ["a", "b"]
        workers = [start(home, "worker") for home in homes]
        await ready(processes, 3)
        began = time.monotonic()
        for kill in range(KILLS):
            for _ in range(VERDICTS_A_KILL):
                person, think = len(asking) + 1, chance.uniform(0, 1.5)
                asking.append(asyncio.create_task(ask(api, person, think=think, seconds=900)))
            await asyncio.sleep(chance.uniform(0.5, 6))
            victim = chance.randrange(2)
            processes.kill(workers[victim])
            under_way.append(count(url, "jobs"))
            homes[victim] += "'" * (kill % 2)
            workers[victim] = start(homes[victim], "worker")
            await ready(processes, 4 + kill)
        await asyncio.gather(*asking)
        seconds = time.monotonic() - began
        await asyncio.sleep(7)  # for anything doubled to show, and for a sweep
        left = {name: count(url, rows) for name, rows in LEFT_OVER.items()}
        stored = count(url, "verdicts")
    verdicts = Counter(verdicts_in_each_chat(api, range(1, len(asking) + 1)))
    extra = len(provider.asked) - CALLS_A_VERDICT * len(asking)
    print(
        f"seed {seed}: {len(asking)} asked, {verdicts[0]} lost, "
        f"{len(asking) - verdicts[0] - verdicts[1]} doubled, {stored} stored, in {seconds:.0f} s; "
        f"{sum(map(bool, under_way))} of {KILLS} kills came with jobs unfinished; {extra} calls "
        f"were cut off and made again; left over: {left}; "
        f"{processes.log.count('Traceback')} tracebacks"
    )
    return 0 if verdicts[1] == stored == len(asking) and not any(left.values()) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 1)))
