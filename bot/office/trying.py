"""The job behind every verdict and appeal: admit the request, hear its case, deliver it."""

from dataclasses import replace

from bot.cases.case import Request, State
from bot.cases.job import Job
from bot.office import admission, budget, deep
from bot.office.offer import Offer
from bot.office.office import Office

KIND = "verdict"


async def accept(office: Office, offer: Offer) -> None:
    async with office.desk.accepting(
        Job(KIND, offer.request), announce=bool(offer.request.destination.message)
    ):
        await office.shared.offers.accept(offer)


async def run(office: Office, job: Job) -> None:
    request, offers = job.request, office.shared.offers
    if offer := await offers.find_accepted(request.id):
        case_id: str | None = request.id
        if await office.store.state(request.id) is None:
            case_id = await admission.admit(office, replace(offer, request=request))
        if case_id is None:
            return
        if offer.depth.deep:
            await deep.follow(office, request, case_id)
        await office.sources.release(offer.source)
        await offers.drop(request.id)
    if await office.store.state(request.id) is State.OPEN:
        await office.runner.run(request.id)
    await budget.settle(office, request.id)


async def abandon(office: Office, job: Job) -> None:
    await office.shared.offers.drop(job.request.id)
    await office.store.close_case(job.request.id, State.FAILED)
    await budget.settle(office, job.request.id)


async def requeue_orphans(office: Office) -> None:
    """A crash can come between storing an offer or an appeal and storing its job."""
    owed: dict[str, Request] = {
        offer.request.id: offer.request
        for offer in await office.shared.offers.accepted(office.platform)
    }
    for case_id in await office.store.open_cases(office.platform):
        owed[case_id] = (await office.store.case(case_id)).request
    for job in await office.desk.jobs.of_requests(owed):
        owed.pop(job.request.id, None)
    for request in owed.values():
        await office.desk.submit(Job(KIND, request))
