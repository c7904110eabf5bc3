"""Asking for a verdict: the summary, its buttons, and the debaters' agreement."""

import asyncio
import uuid
from dataclasses import replace
from datetime import UTC, datetime

from bot.cases.hearing import NO_LISTENER
from bot.chat.place import Caller, Destination, Request
from bot.chat.view import Menu, Notice, Reply, Showing
from bot.commands.context import Office
from bot.commands.judge import checks, job
from bot.errors import InputError, TooLongError
from bot.jury.standard import find_standard
from bot.jury.tally import alone
from bot.ledger.scorer import Scorer, new_filing
from bot.records.offer import Depth, Offer, Source
from bot.records.settings import RefusedError
from bot.services.cases import Court
from bot.transcript.argument import Argument
from bot.transcript.selection.chats import SeveralChatsError
from bot.transcript.wishes import Wishes
from bot.views import menus
from bot.views.deep import deep_estimate_words
from bot.views.failures import error_notice
from bot.views.summary import privacy_lines, standard_words, taken_lines

_STEP = 5  # messages by which a button moves the start or the end
_SPENT = "That button has been used or has expired. Please ask again."


def new_offer(
    caller: Caller,
    destination: Destination,
    source: Source,
    wishes: Wishes,
    motion: str | None = None,
    depth: Depth | None = None,
) -> Offer:
    request = Request.by(caller, uuid.uuid4().hex, destination)
    return Offer(request, source, wishes, motion, depth=depth or Depth())


def checked(office: Office, depth: Depth) -> Depth:
    """With the standards' own names for what was typed. Comparing two takes a deep verdict."""
    found = (find_standard(office.shared.standards, typed) for typed in depth.standards)
    names = tuple(dict.fromkeys(standard.name for standard in found))
    if len(names) > 2:
        raise InputError("Name one standard of evidence, or two to compare.")
    return Depth(depth.deep or len(names) == 2, names)


async def summarise(office: Office, caller: Caller, offer: Offer) -> Menu:
    """Store the offer, and say what its Judge button would send to whom. Calls no model."""
    depth = checked(office, offer.depth)
    court = office.court(await office.admit(caller), depth.standards)
    offer, offer_id = replace(offer, providers=court.providers, depth=depth), offer.request.id
    try:
        async with office.sources.load(offer.source, offer.wishes) as loaded:
            excerpt, argument = await checks.screen(office, offer, loaded)
    except SeveralChatsError as error:
        await office.shared.offers.save(offer)
        return menus.chats_menu(offer_id, error.choices)
    if excerpt.recording is not None and court.listener is None:
        raise InputError(NO_LISTENER)
    authors = await asyncio.to_thread(menus.authors_to_offer, excerpt, argument.record)
    debaters = tuple(debater.id for debater in argument.record.debaters)
    await office.shared.offers.save(replace(offer, authors=authors, debaters=debaters))
    try:
        await court.check_fit(argument)
    except TooLongError as error:
        return menus.too_long_menu(offer_id, error_notice(error, office.narrowing).text, excerpt)
    lines = [*taken_lines(excerpt, argument), *_depth_lines(court, depth, argument), ""]
    lines += privacy_lines(court, excerpt)
    return menus.summary_menu(offer_id, lines, excerpt, authors, debaters)


async def judge_now(office: Office, caller: Caller, offer: Offer) -> None:
    """Skip the summary. The offer's destination shows the rest, whatever happens."""
    court = office.court(await office.admit(caller))
    depth = checked(office, offer.depth)
    await job.accept(office, replace(offer, providers=court.providers, depth=depth))


def _depth_lines(court: Court, depth: Depth, argument: Argument) -> list[str]:
    lines = [f"To be judged under {standard_words(court)}."] if depth.standards else []
    if depth.deep and argument.transcript.speakers:
        bench = Scorer(court.models, court.panel, court.standards, court.language)
        lines.append(deep_estimate_words(bench.estimate(argument.transcript, new_filing(alone(2)))))
    return lines


async def press(
    office: Office, caller: Caller, pressed: Destination, action: str, offer_id: str, value: str
) -> Reply | None:
    async with office.shared_locks("offer", offer_id):
        offer = await office.shared.offers.find(offer_id)
        if offer is None or offer.request.place.chat != caller.place.chat:
            raise RefusedError(_SPENT)
        if action in ("agree", "decline"):
            return await _answer_consent(office, caller, offer, agrees=action == "agree")
        if offer.request.asker_id != caller.id:
            raise RefusedError("Only the person who asked can choose.")
        if offer.awaited:
            raise RefusedError(_SPENT)
        if action == "cancel":
            return await _drop(office, offer, "Cancelled. Nothing was sent to an AI.")
        offer = replace(offer, request=Request.by(caller, offer_id, pressed))
        if action == "judge":
            return await _judge(office, caller, offer)
        offer = replace(offer, wishes=_corrected(offer, action, int(value)))
        return Reply(await summarise(office, caller, offer), Showing.INSTEAD)


async def _judge(office: Office, caller: Caller, offer: Offer) -> Reply | None:
    if offer.providers != office.court(await office.admit(caller)).providers:
        menu = await summarise(office, caller, offer)
        lines = ("The jury has changed since you asked. Please look again.", "", *menu.lines)
        return Reply(replace(menu, lines=lines), Showing.INSTEAD)
    await job.accept(office, offer)
    if offer.request.destination.message is None:  # the summary was for the asker's eyes only
        return Reply(Notice("Sent. The verdict will appear below."), Showing.INSTEAD)
    return None


def _corrected(offer: Offer, action: str, value: int) -> Wishes:
    wishes = offer.wishes
    match action:
        case "start":
            return replace(wishes, move_start=wishes.move_start + _STEP * value)
        case "end":
            return replace(wishes, move_end=wishes.move_end + _STEP * value)
        case "person" if 0 <= value < len(offer.authors):
            return replace(wishes, people=tuple({*offer.debaters} ^ {offer.authors[value]}))
        case "argument":
            return replace(wishes, argument=value, move_start=0, move_end=0, people=())
        case "chat":
            return replace(wishes, chat=str(value))
    raise RefusedError(_SPENT)


async def _answer_consent(
    office: Office, caller: Caller, offer: Offer, *, agrees: bool
) -> Reply | None:
    if not offer.awaited or caller.id not in (*offer.awaited, *offer.agreed):
        raise RefusedError("Only the people being judged can answer this.")
    if not agrees:
        return await _drop(office, offer, "Not everyone agreed, so nothing was sent to an AI.")
    if caller.id in offer.agreed:
        return Reply(Notice("You have agreed. I am waiting for the others."), Showing.BRIEFLY)
    awaited = {account: name for account, name in offer.awaited.items() if account != caller.id}
    offer = replace(offer, awaited=awaited, agreed=(*offer.agreed, caller.id))
    if awaited:
        await office.shared.offers.save(offer)
        return Reply(await checks.consent_menu(office, offer), Showing.INSTEAD)
    request = replace(offer.request, asked_at=datetime.now(UTC))
    await job.accept(office, replace(offer, request=request))
    return None


async def _drop(office: Office, offer: Offer, words: str) -> Reply:
    await office.shared.offers.drop(offer.request.id)
    await office.sources.release(offer.source)
    return Reply(Notice(words), Showing.INSTEAD)
