"""`/roundup`, `/rest` and the clock: the three things that put the referee to work."""

from dataclasses import replace
from datetime import datetime

from bot.chat.place import Request
from bot.chat.platform import Event
from bot.commands.context import Context
from bot.commands.debate.board import current_debate
from bot.commands.debate.job import JOB, RoundDetails
from bot.errors import RefusedError
from bot.ledger.points import Side
from bot.records.debate import Debate
from bot.views import debate as words
from bot.views.rounds import reading_progress


async def round_up(context: Context, event: Event) -> None:
    debate = await current_debate(context, event)
    await context.access.check_may_ask(event.caller)
    if not (event.caller.admin or debate.member(event.caller.id)):
        raise RefusedError(words.NOT_YOURS)
    await _call_referee(context, event, debate)


async def rest(context: Context, event: Event) -> None:
    debate, access = await current_debate(context, event), context.access
    check = access.check_may_take_part if debate.request.by_admin else access.check_may_ask
    await check(event.caller)
    if not (member := debate.member(event.caller.id)):
        raise RefusedError(words.ONLY_DEBATERS_REST)
    await _call_referee(context, event, debate, member.side)


async def _call_referee(
    context: Context, event: Event, debate: Debate, resting: Side | None = None
) -> None:
    if not debate.has_begun:
        raise RefusedError(words.NOT_BEGUN)
    posting = context.locks("referee", debate.id, event.caller.id)
    if posting.locked():  # or a burst of presses would use up the chat's flood limit
        raise RefusedError(words.ONE_MOMENT)
    request = Request.by(event.caller, debate.new_request_id(), event.destination)
    job = JOB.job(request, RoundDetails(debate.id, debate.round, resting))
    async with posting:
        await context.jobs.post_and_accept(event, job, reading_progress(debate.round))


async def call_time(context: Context, now: datetime) -> None:
    """Queue the end of each round whose time is up."""
    contests = context.stores.contests
    for debate_id in await contests.due(context.platform.name, now):
        # In this order: a job that has just ended has also moved the deadline.
        if await contests.requests(debate_id):
            continue
        debate = await contests.get(Debate, debate_id)
        if debate and debate.is_overdue(now):
            below = debate.request.destination.below()
            request = replace(
                debate.request, id=debate.new_request_id(), destination=below, asked_at=now
            )
            await context.jobs.submit(JOB.job(request, RoundDetails(debate.id, debate.round)))
