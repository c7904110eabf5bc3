"""The kinds of job that a bot does, and how a process takes them up."""

from functools import partial

from bot.cases.job import Handler
from bot.contests import errands, refereeing, simulations, sparring
from bot.office import deep, trying
from bot.office.office import Office

_DUTIES = {
    trying.KIND: (trying.run, trying.abandon),
    deep.KIND: (deep.run, deep.abandon),
    refereeing.KIND: (refereeing.run, refereeing.abandon),
    sparring.KIND: (sparring.run, errands.nothing_to_tidy),
    simulations.KIND: (simulations.run, errands.nothing_to_tidy),
}


async def take_up(office: Office, *, gateway: bool = True) -> None:
    """Start doing this platform's jobs, those from before a restart included.

    `gateway` is for the one process that takes the platform's requests.
    """
    if gateway:
        await trying.requeue_orphans(office)
    await office.desk.start(
        {
            kind: Handler(partial(run, office), partial(abandon, office))
            for kind, (run, abandon) in _DUTIES.items()
        }
    )
