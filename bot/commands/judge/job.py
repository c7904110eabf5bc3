"""The job behind every verdict and appeal: admit the request, hear its case, deliver it."""

from dataclasses import replace

from bot.commands import deep
from bot.commands.context import Office
from bot.commands.judge import checks
from bot.errors import UserError
from bot.office.standing import standing_view
from bot.records.case import CaseState
from bot.records.job import Job
from bot.records.offer import Offer
from bot.services import budget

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
            case_id = await checks.admit(office, replace(offer, request=request))
        if case_id is None:
            return
        if offer.depth.deep:
            await deep.follow(office, request, case_id)
        await office.sources.release(offer.source)
        if case_id != request.id:
            await offers.answered(request.id)
            return
        await offers.drop(request.id)
    match await office.store.state(request.id):
        case CaseState.OPEN:
            await office.runner.run(request.id, brief=office.desk.is_busy)
        case CaseState.DELIVERED:
            await office.desk.hand_over(request, await standing_view(office, request.id))
        case None if not await offers.find(request.id):  # it does not wait for consent either
            raise UserError("This request was erased before I could finish it. Please ask again.")
    await budget.settle(office, request.id)


async def abandon(office: Office, job: Job) -> None:
    await office.shared.offers.drop(job.request.id)
    await office.store.close_case(job.request.id, CaseState.FAILED)
    await budget.settle(office, job.request.id)
