"""The buttons under a verdict: the jurors' reasoning, what they saw, and the appeal."""

import uuid
from dataclasses import replace

from bot.cases.case import Case, Destination, Request, State, Verdict
from bot.cases.docket import Entry
from bot.cases.place import Caller
from bot.jury.tally import Outcome
from bot.office import budget
from bot.office.office import Office
from bot.office.rules import RefusedError
from bot.views.docket import entry_line
from bot.views.reasoning import juror_menu, transcript_file
from bot.views.verdict import verdict_card
from bot.views.view import Link, Menu, Notice, Reply, Showing, View

_GONE = "The details of that verdict are no longer kept for this chat."
_BEFORE = "This argument has been judged already, and asking again changes nothing."


async def standing_verdict(office: Office, entry: Entry) -> tuple[Case, Verdict] | None:
    """After an appeal that was heard, the one that sums both juries."""
    for case_id in filter(None, (entry.appeal_id, entry.case_id)):
        verdict = await office.store.verdict(case_id)
        if verdict and verdict.final and verdict.tally.outcome is not Outcome.MISTRIAL:
            return await office.store.case(case_id), verdict
    return None


async def repeat_view(office: Office, entry: Entry) -> View:
    assert entry.result is not None
    link = Link("The first verdict", entry.result.link) if entry.result.link else None
    found = await standing_verdict(office, entry)
    if found is None:
        return Menu((_BEFORE, entry_line(entry)))
    case, verdict = found
    # An appeal belongs in the first verdict's message, which would otherwise go stale.
    card = verdict_card(replace(case, appealable=False), verdict)
    return replace(card, warnings=(_BEFORE, *card.warnings), link=link)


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
    await _appeal(office, caller, pressed, entry, case, verdict)
    return Reply(Notice("Appeal accepted. Other models are reading it now."), Showing.BRIEFLY)


async def _appeal(
    office: Office, caller: Caller, pressed: Destination, entry: Entry, case: Case, verdict: Verdict
) -> None:
    if entry.voided:
        raise RefusedError("An admin has voided this verdict, so there is nothing to appeal.")
    _check_standing(caller, case, verdict)
    accounts = {who.account for who in case.argument.record.debaters if who.account}
    if await office.shared.communities.opted_out(office.platform, accounts):
        raise RefusedError("One of the debaters has since chosen not to be judged.")
    court = office.shared.court.of_appeal(case)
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
        await budget.reserve(
            office, request, budget.likely_cost(court.panel, case.argument.transcript)
        )
        await office.shared.erasure.note_parties(request, accounts)
        await office.docket.set_appeal(entry.case_id, request.id)
        await court.open_appeal(request, case, verdict)
    office.desk.submit(request, afterwards=lambda id_: budget.settle(office, id_))


async def _is_heard_or_under_way(office: Office, appeal_id: str) -> bool:
    """An appeal that the models failed to hear is not used up."""
    if verdict := await office.store.verdict(appeal_id):
        return verdict.tally.outcome is not Outcome.MISTRIAL
    return await office.store.state(appeal_id) is State.OPEN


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
