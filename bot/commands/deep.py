"""Deep verdicts in the chat: the estimate, the job, and the page."""

import asyncio
import uuid
from dataclasses import replace

from bot.chat.place import Caller, Destination, Request
from bot.chat.view import Button, Card, Menu, Notice, Progress, Reply, Showing, TextFile
from bot.commands.context import Office
from bot.commands.judge import checks
from bot.jury.tally import Outcome
from bot.ledger.scorer import NoLedgerError, Scorer, named_as_models, new_filing, recuse
from bot.ledger.verdict import DeepVerdict
from bot.records.case import Case, Verdict
from bot.records.job import Job
from bot.records.settings import RefusedError
from bot.services import budget
from bot.services.deep import deepen_case, kept_verdict
from bot.views.deep import deep_card, deep_estimate_words

KIND = "deep"

_WHAT_IT_IS = (
    "A deep verdict lists each side's points, what attacked them and what defended them. The "
    "same models then score every point. It counts as one of your verdicts for today, and the "
    "first verdict stays on the record."
)
_UNDER_WAY = "The points are being scored already."


async def offer(office: Office, caller: Caller, case: Case, verdict: Verdict) -> Reply:
    """The deep verdict if there is one; else what it would cost, and a button."""
    if deep := await kept_verdict(office.store, case.first_id):
        return Reply(await _card(office, case, verdict, deep), Showing.PRIVATELY)
    await _check(office, caller, case)
    bench, filing = _bench(office, case), new_filing(verdict.tally.sides)
    await bench.check_fit(case.argument.transcript, filing)
    lines = (_WHAT_IT_IS, deep_estimate_words(bench.estimate(case.argument.transcript, filing)))
    button = Button("Score the points", f"score:{case.first_id}", main=True)
    return Reply(Menu(lines, ((button,),)), Showing.PRIVATELY)


async def start(office: Office, caller: Caller, pressed: Destination, case: Case) -> Reply | None:
    await _check(office, caller, case)
    job = _job(Request.by(caller, uuid.uuid4().hex, pressed), case.first_id)
    async with office.locks("deep", case.first_id):
        if await office.desk.jobs.job(job.id):
            raise RefusedError(_UNDER_WAY)
        async with office.desk.accepting(job, announce=pressed.message is not None):
            await office.shared.erasure.note_parties(job.request, _accounts(case))
    if pressed.message is None:  # the estimate was for the asker's eyes only
        return Reply(Notice("Sent. The deep verdict will appear below."), Showing.INSTEAD)
    return None


async def follow(office: Office, asked: Request, case_id: str) -> None:
    """Queue a deep verdict to come after the quick one, in a message of its own."""
    request = replace(asked, id=f"{asked.id}-deep", destination=asked.destination.below(asked.id))
    if await office.store.state(case_id):
        case = await office.store.case(case_id)
        await office.shared.erasure.note_parties(request, _accounts(case))
    await office.desk.submit(_job(request, case_id))


async def page(office: Office, case: Case, verdict: Verdict) -> TextFile:
    return await _page(office, case, verdict, await kept_verdict(office.store, case.first_id))


async def run(office: Office, job: Job) -> None:
    request, case_id, store = job.request, job.details["case"], office.store
    await checks.see_through(office, case_id)
    verdict = await store.verdict(case_id)
    if verdict is None or verdict.tally.outcome in (Outcome.MISTRIAL, Outcome.NO_DEBATE):
        raise RefusedError("There is no verdict to score point by point.")
    case = await store.case(case_id)
    if not (deep := await kept_verdict(store, case_id)):
        transcript = case.argument.transcript
        bench, filing = _bench(office, case), new_filing(verdict.tally.sides)
        estimate = bench.estimate(transcript, filing)
        await budget.reserve(office, request, estimate.usd)
        progress = Progress(f"{deep_estimate_words(estimate)} Scoring every point")
        request = await office.desk.show_progress(request, progress)
        try:
            deep = await deepen_case(store, case_id, bench, transcript, filing)
        except NoLedgerError as error:
            await budget.charge(office, request.id, error.usage)
            raise
    await budget.charge(office, request.id, deep.usage)
    card = await _card(office, case, verdict, deep)
    await office.desk.hand_over(request, card)


def _job(request: Request, case_id: str) -> Job:
    return Job(KIND, request, {"case": case_id}, id=f"{case_id}-deep")


async def _check(office: Office, caller: Caller, case: Case) -> None:
    checks.check_asker(caller.id, caller.admin, await office.admit(caller), case.argument.record)
    await checks.check_nobody_left(office, case.argument.record)


def _bench(office: Office, case: Case) -> Scorer:
    """The first jury, since its providers are those that people agreed to."""
    seated = case.first.panel if case.first else case.panel
    panel, refused = recuse(seated, named_as_models(case.argument.record))
    standards = (case.standard, *filter(None, [case.second_standard]))
    return Scorer(office.shared.court.models, panel, standards, case.language, refused)


def _accounts(case: Case) -> set[str]:
    """Whoever could have the case erased."""
    accounts = [who.account for who in case.argument.record.debaters]
    return set(filter(None, [*accounts, case.request.asker_id]))


async def _card(office: Office, case: Case, verdict: Verdict, deep: DeepVerdict) -> Card:
    card = deep_card(deep, case.argument, verdict.tally)
    return replace(card, file=await _page(office, case, verdict, deep))


async def _page(office: Office, case: Case, verdict: Verdict, deep: DeepVerdict | None) -> TextFile:
    html = await asyncio.to_thread(office.shared.pages.case_page, case, verdict, deep)
    return TextFile("verdict.html", html)
