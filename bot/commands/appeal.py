"""The Appeal button: other models read the argument, and both juries' votes are added up."""

from dataclasses import replace

from bot.chat.place import Caller, Request
from bot.chat.platform import Event
from bot.chat.view import Reply, Showing
from bot.commands.context import Context
from bot.commands.judge.job import JOB, NoDetails
from bot.commands.verdict import pressed_verdict
from bot.errors import RefusedError
from bot.jury.tally import Outcome
from bot.jury.trial import Verdict
from bot.records.case import AppealedCase, Case, CaseState
from bot.views import case as words


async def appeal(context: Context, event: Event) -> Reply:
    case, verdict = await pressed_verdict(context, event)
    argument, request = case.argument, _request(event, case)
    async with context.locks("appeal", case.first_id):
        await _check_not_used(context, case)
        _check_appellant(event.caller, case, verdict)
        await context.access.check_nobody_left(argument.record)
        sat = [juror.model for juror in verdict.tally.jurors]
        if (jury := context.juries.for_appeal(case.jury, argument.record, sat)) is None:
            raise RefusedError(words.APPEAL_NO_MODELS)
        await jury.check_fit(context.models, argument.transcript)
        appealed = AppealedCase(case.id, case.request.asker_name, case.panel, verdict)
        job, estimate = JOB.job(request, NoDetails()), jury.estimate(argument.transcript)
        async with context.jobs.accepting(job, booking=estimate):
            await context.stores.erasure.note_parties(request, argument.record.accounts)
            models = context.models_for(request.id)
            await context.cases.open(request, jury, argument, models, appealed=appealed)
    return Reply(words.APPEAL_ACCEPTED, Showing.BRIEFLY)


def _request(event: Event, case: Case) -> Request:
    request = event.request()
    link = request.destination.link or case.request.destination.link
    return replace(request, destination=replace(request.destination, link=link))


async def _check_not_used(context: Context, case: Case) -> None:
    """Refuse a voided case, or a second appeal. One that the models failed to hear is no first."""
    entry, store = await context.stores.history.entry(case.first_id), context.stores.cases
    if entry and entry.voided:
        raise RefusedError(words.APPEAL_VOIDED)
    if entry and entry.appeal_id:
        if earlier := await store.verdict(entry.appeal_id):
            used = earlier.tally.outcome is not Outcome.MISTRIAL
        else:
            used = await store.state(entry.appeal_id) is CaseState.OPEN
        if used:
            raise RefusedError(words.APPEAL_USED)


def _check_appellant(caller: Caller, case: Case, verdict: Verdict) -> None:
    record, tally = case.argument.record, verdict.tally
    # An export proves nobody's identity, so its sender speaks for whoever lost.
    is_sender = not record.live and caller.id == case.request.asker_id
    speakers = {
        number
        for number, who in enumerate(record.debaters, 1)
        if who.account == caller.id or (is_sender and who.name.casefold() == caller.name.casefold())
    }
    if tally.winner and speakers & set(tally.side_of(tally.winner)):
        raise RefusedError(words.APPEAL_BY_WINNER)
    if not speakers and not is_sender:
        raise RefusedError(words.APPEAL_BY_ONLOOKER)
