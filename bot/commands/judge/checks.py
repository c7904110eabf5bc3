"""What happens between a request being accepted and its case being opened."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace

from bot.chat.place import Request
from bot.chat.view import Menu, Progress, View
from bot.commands.context import Office
from bot.commands.judge.repeats import first_run, marks_of
from bot.errors import UserError
from bot.llm.models import Meter
from bot.office.standing import repeat_view
from bot.records.case import CaseState
from bot.records.history import HistoryEntry, Mark, parties_of
from bot.records.offer import Offer
from bot.records.settings import Askers, ChatSettings, RefusedError
from bot.services import budget
from bot.services.cases import Court
from bot.services.intake import open_case, preview
from bot.text import listing
from bot.transcript.argument import Argument, Record
from bot.transcript.excerpt import Excerpt
from bot.views import menus
from bot.views.summary import intake_progress, privacy_lines, standard_words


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
    settings = await office.shared.communities.settings(offer.request.place)
    court = office.court(settings, offer.depth.standards)
    return menus.consent_menu(
        offer.request.id,
        offer.request.asker_name,
        list(offer.awaited.values()),
        privacy_lines(court),
        standard_words(court) if offer.depth.standards else None,
    )


async def admit(office: Office, offer: Offer) -> str | None:
    """Open the offer's case or show its earlier verdict, and return that case's id.

    None if it must wait for the debaters to agree.
    """
    settings = await office.shared.communities.settings(offer.request.place)
    court = office.court(settings, offer.depth.standards)
    other_standard = court != office.court(settings)
    offer = await _show(office, offer, Progress("Getting it ready for the jury"))
    async with office.sources.load(offer.source, offer.wishes) as loaded:
        excerpt, argument = await screen(office, offer, loaded)
        check_asker(offer.request.asker_id, offer.request.by_admin, settings, argument.record)
        # From here on, a /forgetme by any of them stops this request.
        accounts = _accounts_heard(excerpt, argument.record)
        await office.shared.erasure.note_parties(offer.request, accounts)
        await court.check_fit(argument)
        awaited: dict[str, str] = {}
        marks = marks_of(excerpt, argument.record)
        async with _turn_in_chat(office, offer.request, marks, argument.record) as earlier:
            if await _opted_out(office, excerpt):  # while this waited
                excerpt, argument = await screen(office, offer, excerpt)
                marks = marks_of(excerpt, argument.record)
            if not earlier and (settings.consent or other_standard):
                awaited = _awaited(offer, settings, argument.record)
            if not earlier and not awaited:
                await _open(office, court, offer, excerpt, argument, marks)
    if earlier:
        await _deliver(office, offer, await repeat_view(office, earlier))
    elif awaited:
        await _ask_consent(office, replace(offer, awaited=awaited))
        return None
    return earlier.case_id if earlier else offer.request.id


async def _open(
    office: Office,
    court: Court,
    offer: Offer,
    excerpt: Excerpt,
    argument: Argument,
    marks: tuple[Mark, ...],
) -> None:
    if not set(court.providers) <= set(offer.providers):
        raise UserError("The jury has changed since you asked. Please ask again.")
    cost = budget.likely_cost(court.panel, argument.transcript, excerpt)
    await budget.reserve(office, offer.request, cost)
    if progress := intake_progress(excerpt):
        offer = await _show(office, offer, progress)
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
    office: Office, request: Request, marks: tuple[Mark, ...], record: Record
) -> AsyncIterator[HistoryEntry | None]:
    """Lets one request of a chat at a time open a case. Yields the verdict that it would repeat."""
    parties = parties_of(record)
    waited_for = {request.id}  # a stop can leave a request's own entry behind, without its case
    while True:
        async with office.shared_locks("chat", request.place.chat):
            entries = await office.docket.entries(request.place)
            standing = (e for e in entries if e.result or e.case_id not in waited_for)
            earlier = first_run(standing, parties, marks)
            if earlier is None or earlier.result:
                yield earlier
                return
        await see_through(office, earlier.case_id)
        waited_for.add(earlier.case_id)


async def see_through(office: Office, case_id: str) -> None:
    """Wait for a case's own job. After a crash that may be queued behind us, so then hear it."""
    if await office.store.state(case_id) is CaseState.OPEN:
        async with office.desk.turn_at(case_id):
            if await office.store.state(case_id) is CaseState.OPEN:
                await office.runner.hear(case_id)


def check_asker(asker: str | None, admin: bool, settings: ChatSettings, record: Record) -> None:
    if settings.askers is Askers.DEBATERS and not (admin or _took_part(asker, record)):
        raise RefusedError("Here only the people in an argument, or an admin, can have it judged.")


async def check_nobody_left(office: Office, record: Record) -> None:
    """Before a stored argument is sent to a model again."""
    accounts = {who.account for who in record.debaters if who.account}
    if await office.shared.communities.opted_out(office.platform, accounts):
        raise RefusedError("One of the debaters has since chosen not to be judged.")


def _took_part(account: str | None, record: Record) -> bool:
    return any(who.account == account for who in record.debaters)


def _awaited(offer: Offer, settings: ChatSettings, record: Record) -> dict[str, str]:
    """Who has yet to agree: to being judged if the chat says so, else to another standard."""
    request = offer.request
    # An admin who argued is a debater like any other. In a private chat there is nobody to ask.
    impartial = request.by_admin and not _took_part(request.asker_id, record)
    if not settings.consent and (impartial or request.place.direct):
        return {}
    if not record.debaters or any(who.account is None for who in record.debaters):
        what = "In this chat" if settings.consent else "For another standard of evidence"
        raise RefusedError(
            f"{what} every debater must agree first, and I cannot tell which accounts these "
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


async def _show(office: Office, offer: Offer, progress: Progress) -> Offer:
    return replace(offer, request=await office.desk.show_progress(offer.request, progress))


async def _deliver(office: Office, offer: Offer, view: View) -> Offer:
    return replace(offer, request=await office.desk.hand_over(offer.request, view))
