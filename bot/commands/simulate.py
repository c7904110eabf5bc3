"""`/simulate`: one short debate between models, in one message."""

import uuid
from datetime import UTC, datetime

from bot.arena.ruling import read_motion
from bot.arena.simulation import simulate, simulation_estimate
from bot.commands.context import Office
from bot.commands.spar.turns import arena_bench
from bot.contests.errands import paying_once, send_on
from bot.records.contest import Scene
from bot.records.job import Job
from bot.services import budget
from bot.views import spar_chat as words

KIND = "simulation"


async def start(office: Office, scene: Scene, motion: str) -> None:
    bench = arena_bench(office, await office.admit(scene.caller))
    details = {"motion": read_motion(motion)}
    progress = words.simulating(bench)
    await send_on(office, scene, KIND, uuid.uuid4().hex, details, progress)


async def run(office: Office, job: Job) -> None:
    request = job.request
    bench = arena_bench(office, await office.shared.communities.settings(request.place))
    await budget.reserve(office, request, simulation_estimate(bench).usd)
    simulation = await simulate(paying_once(office, request), bench, job.details["motion"])
    await budget.charge(office, request.id, simulation.usage)
    seconds = (datetime.now(UTC) - request.asked_at).total_seconds()
    await office.desk.hand_over(request, words.simulation_view(simulation, bench, seconds))
