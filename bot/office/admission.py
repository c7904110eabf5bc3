"""What happens between a request being accepted and its case being opened."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace

from bot.cases.case import Request, State
from bot.cases.channel import DeliveryError, DestinationGoneError, deliver
from bot.cases.court import Court
from bot.cases.docket import Entry, parties_of
from bot.cases.intake import open_case, preview
from bot.errors import UserError
from bot.jury.models import Meter
from bot.office import budget
from bot.office.offer import Offer
from bot.office.office import Office
from bot.office.repeats import first_run, marks_of
from bot.office.rules import Askers, ChatSettings, RefusedError
from bot.office.standing import repeat_view
from bot.text import listing
from bot.transcript.argument import Argument, Record
from bot.transcript.excerpt import Excerpt
from bot.views import menus
from bot.views.summary import intake_progress, privacy_lines
from bot.views.view import Menu, Progress, View


async def screen(office: Office, offer: Offer, excerpt: Excerpt) -> tuple[Excerpt, Argument]:
    """Refuse an argument that needs someone who opted out; leave out the rest of such people."""
    out = await _opted_out(office, excerpt)
    argument = await asyncio.to_thread(preview, excerpt, offer.wishes, offer.motion)
    if needed := [who.name for who in argument.record.debaters if who.id in out]:
        raise RefusedError(
            f"I cannot judge this: it needs {listing(needed)}, who chose not to be judged. "
            "You can name other debaters."
        )
    if not out:
        return excerpt, argument
    excerpt = excerpt.without(out)
    return excerpt, await asyncio.to_thread(preview, excerpt, offer.wishes, offer.motion)


async def _opted_out(office: Office, excerpt: Excerpt) -> set[str]:
    """The authors who are out now, or who were when they wrote."""
    messages = excerpt.chat.messages
    authors = [excerpt.chat.people[id_] for id_ in {m.author for m in messages} if id_]
    accounts = {author.account for author in authors if author.account}
    out = await office.shared.communities.opted_out(office.platform, accounts)
    withheld = {message.author for message in messages if message.withheld}
    return {author.id for author in authors if author.account in out or author.id in withheld}


async def consent_menu(office: Office, offer: Offer) -> Menu:
    court = office.court(await office.shared.communities.settings(offer.request.place))
    return menus.consent_menu(
        offer.request.id,
        offer.request.asker_name,
        list(offer.awaited.values()),
        privacy_lines(court),
    )


async def admit(office: Office, offer: Offer) -> bool:
    """Open the offer's case or show its earlier verdict. True if it must wait for consent."""
    settings = await office.shared.communities.settings(offer.request.place)
    offer = await _show(office, offer, Progress("Getting it ready for the jury"))
    async with office.sources.load(offer.source, offer.wishes) as loaded:
        excerpt, argument = await screen(office, offer, loaded)
        _check_asker(offer.request, settings, argument.record)
        # From here on, a /forgetme by any of them stops this request.
        accounts = _accounts_heard(excerpt, argument.record)
        await office.shared.erasure.note_parties(offer.request, accounts)
        await office.court(settings).check_fit(argument)
        awaited: dict[str, str] = {}
        async with _turn_in_chat(office, offer.request, excerpt, argument.record) as earlier:
            if await _opted_out(office, excerpt):  # while this waited
                excerpt, argument = await screen(office, offer, excerpt)
            if not earlier and not (awaited := _awaited(offer, settings, argument.record)):
                await _open(office, office.court(settings), offer, excerpt, argument)
    if earlier:
        await _deliver(office, offer, await repeat_view(office, earlier))
    elif awaited:
        await _ask_consent(office, replace(offer, awaited=awaited))
    return bool(awaited)


async def _open(
    office: Office, court: Court, offer: Offer, excerpt: Excerpt, argument: Argument
) -> None:
    if not set(court.providers) <= set(offer.providers):
        raise UserError("The jury has changed since you asked. Please ask again.")
    cost = budget.likely_cost(court.panel, argument.transcript, excerpt)
    await budget.reserve(office, offer.request, cost)
    if progress := intake_progress(excerpt):
        offer = await _show(office, offer, progress)
    marks = marks_of(excerpt, argument.record)
    meter = Meter()
    try:
        await open_case(court, offer.request, excerpt, offer.wishes, offer.motion, marks, meter)
    except UserError:
        await budget.charge(office, offer.request.id, meter.total)
        raise


def _accounts_heard(excerpt: Excerpt, record: Record) -> set[str]:
    """The debaters, and any onlooker whose voice note or starter message will be stored."""
    chat = excerpt.chat
    authors = {who.id for who in record.debaters} | {
        message.author
        for message in chat.messages
        if message.author
        and (
            (message.id and message.id == chat.starter)
            or any(item.file in excerpt.voice_notes for item in message.attachments)
        )
    }
    return set(filter(None, (chat.people[author].account for author in authors)))


@contextlib.asynccontextmanager
async def _turn_in_chat(
    office: Office, request: Request, excerpt: Excerpt, record: Record
) -> AsyncIterator[Entry | None]:
    """Lets one request of a chat at a time open a case. Yields the verdict that it would repeat."""
    parties, marks = parties_of(record), marks_of(excerpt, record)
    waited_for = {request.id}  # a stop can leave a request's own entry behind, without its case
    while True:
        async with office.shared_locks("chat", request.place.chat):
            entries = await office.docket.entries(request.place)
            standing = (e for e in entries if e.result or e.case_id not in waited_for)
            earlier = first_run(standing, parties, marks)
            if earlier is None or earlier.result:
                yield earlier
                return
        await _see_through(office, earlier.case_id)
        waited_for.add(earlier.case_id)


async def _see_through(office: Office, case_id: str) -> None:
    """Wait for a case's own job. After a crash that may be queued behind us, so then hear it."""
    if await office.store.state(case_id) is State.OPEN:
        async with office.desk.turn_at(case_id):
            if await office.store.state(case_id) is State.OPEN:
                await office.runner.hear(case_id)


def _check_asker(request: Request, settings: ChatSettings, record: Record) -> None:
    took_part = any(who.account == request.asker_id for who in record.debaters)
    if settings.askers is Askers.DEBATERS and not (took_part or request.by_admin):
        raise RefusedError("Here only the people in an argument, or an admin, can have it judged.")


def _awaited(offer: Offer, settings: ChatSettings, record: Record) -> dict[str, str]:
    if not settings.consent:
        return {}
    if not record.debaters or any(who.account is None for who in record.debaters):
        raise RefusedError(
            "In this chat every debater must agree first, and I cannot tell which accounts these "
            "debaters are. Judge a conversation from this chat, or ask an admin about /settings."
        )
    agreed = {*offer.agreed, offer.request.asker_id}
    return {w.account: w.name for w in record.debaters if w.account and w.account not in agreed}


async def _ask_consent(office: Office, offer: Offer) -> None:
    assert offer.request.asker_id is not None
    offer = replace(offer, agreed=tuple({*offer.agreed, offer.request.asker_id}))
    async with office.shared_locks("offer", offer.request.id):
        offer = await _deliver(office, offer, await consent_menu(office, offer))
        await office.shared.offers.save(offer)


async def _show(office: Office, offer: Offer, view: View) -> Offer:
    """Progress is not worth waiting for, and a verdict that nobody can get not worth paying for."""
    try:
        return replace(offer, request=await office.desk.show(offer.request, view))
    except DestinationGoneError:
        raise
    except DeliveryError:
        return offer


async def _deliver(office: Office, offer: Offer, view: View) -> Offer:
    return replace(offer, request=await deliver(lambda: office.desk.show(offer.request, view)))
