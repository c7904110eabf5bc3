"""The kinds of job that a bot does, and how a process takes them up."""

from functools import partial

from bot.cases.job import Handler
from bot.contests import refereeing, simulations, sparring
from bot.office import deep, trying
from bot.office.office import Office


async def take_up(office: Office, *, gateway: bool = True) -> None:
    """Start doing this platform's jobs, those from before a restart included.

    `gateway` is for the one process that takes the platform's requests.
    """
    if gateway:
        await trying.requeue_orphans(office)
    await office.desk.start(
        {
            trying.KIND: Handler(partial(trying.run, office), partial(trying.abandon, office)),
            deep.KIND: Handler(partial(deep.run, office)),
            refereeing.KIND: Handler(
                partial(refereeing.run, office), partial(refereeing.abandon, office)
            ),
            sparring.KIND: Handler(partial(sparring.run, office)),
            simulations.KIND: Handler(partial(simulations.run, office)),
        }
    )
