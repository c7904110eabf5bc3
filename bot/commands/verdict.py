"""The buttons under a verdict: the jurors' reasoning, what they saw, and the appeal."""

import uuid
from dataclasses import replace

from bot.chat.place import Caller, Destination, Request
from bot.chat.view import Notice, Reply, Showing
from bot.commands import deep
from bot.commands.context import Office
from bot.commands.judge import checks, job
from bot.jury.tally import Outcome
from bot.office.standing import standing_verdict
from bot.records.case import Case, CaseState, Verdict
from bot.records.history import HistoryEntry
from bot.records.job import Job
from bot.records.settings import RefusedError
from bot.services import budget
from bot.views.reasoning import juror_menu, transcript_file

_GONE = "The details of that verdict are no longer kept for this chat."


async def press(
    office: Office, caller: Caller, pressed: Destination, action: str, case_id: str, value: str
) -> Reply | None:
    office.shared.rules.admit(caller)
    entry = await office.docket.entry(caller.place, case_id)
    found = await standing_verdict(office, entry) if entry else None
    if entry is None or found is None:
        raise RefusedError(_GONE)
    case, verdict = found
    if action == "saw":
        words = "This is all that the jurors read, with the names taken out."
        return Reply(Notice(words), Showing.PRIVATELY, transcript_file(case))
    if action == "why":
        menu = juror_menu(case, verdict, int(value or 0))
        return Reply(menu, Showing.INSTEAD if value else Showing.PRIVATELY)
    if action == "page":
        words = "Open this file in a browser. It has the verdict and the whole argument."
        return Reply(Notice(words), Showing.PRIVATELY, await deep.page(office, case, verdict))
    if action == "deep":
        return await deep.offer(office, caller, case, verdict)
    if action == "score":
        return await deep.start(office, caller, pressed, case)
    await _appeal(office, caller, pressed, entry, case, verdict)
    return Reply(Notice("Appeal accepted. Other models are reading it now."), Showing.BRIEFLY)


async def _appeal(
    office: Office,
    caller: Caller,
    pressed: Destination,
    entry: HistoryEntry,
    case: Case,
    verdict: Verdict,
) -> None:
    if entry.voided:
        raise RefusedError("An admin has voided this verdict, so there is nothing to appeal.")
    _check_standing(caller, case, verdict)
    accounts = {who.account for who in case.argument.record.debaters if who.account}
    await checks.check_nobody_left(office, case.argument.record)
    court = office.shared.court.of_appeal(case, verdict)
    if court is None:
        raise RefusedError("There are no other models to appeal to.")
    destination = replace(pressed, link=pressed.link or case.request.destination.link)
    request = Request.by(caller, uuid.uuid4().hex, destination)
    async with office.locks("appeal", entry.case_id):
        current = await office.docket.entry(caller.place, entry.case_id)
        previous = current.appeal_id if current else None
        if previous and await _is_heard_or_under_way(office, previous):
            raise RefusedError("This case has had its one appeal.")
        await court.check_fit(case.argument)
        async with office.desk.accepting(Job(job.KIND, request)):
            cost = budget.likely_cost(court.panel, case.argument.transcript)
            await budget.reserve(office, request, cost)
            await office.shared.erasure.note_parties(request, accounts)
            await office.docket.set_appeal(entry.case_id, request.id)
            await court.open_appeal(request, case, verdict)


async def _is_heard_or_under_way(office: Office, appeal_id: str) -> bool:
    """An appeal that the models failed to hear is not used up."""
    if verdict := await office.store.verdict(appeal_id):
        return verdict.tally.outcome is not Outcome.MISTRIAL
    return await office.store.state(appeal_id) is CaseState.OPEN


def _check_standing(caller: Caller, case: Case, verdict: Verdict) -> None:
    if case.first is not None:
        raise RefusedError("This case has had its one appeal.")
    record, tally = case.argument.record, verdict.tally
    # An export proves nobody's identity, so its sender speaks for whoever lost.
    is_sender = not record.live and caller.id == case.request.asker_id
    seats = {
        number
        for number, who in enumerate(record.debaters, 1)
        if who.account == caller.id or (is_sender and who.name.casefold() == caller.name.casefold())
    }
    if tally.winner and seats & set(tally.side_of(tally.winner)):
        raise RefusedError("You won, so you have nothing to appeal.")
    if not seats and not is_sender:
        raise RefusedError("Only a debater who did not win can appeal.")
