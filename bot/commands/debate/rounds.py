"""`/roundup`, `/rest` and the clock: the three things that put the referee to work."""

from dataclasses import replace
from datetime import datetime

from bot.chat.view import Progress
from bot.commands.context import Office
from bot.commands.debate import board, job
from bot.contests.errands import send_on
from bot.records.contest import Scene
from bot.records.debate import Debate
from bot.records.job import Job
from bot.records.settings import RefusedError
from bot.views import debate as words


async def round_up(office: Office, scene: Scene, debate: Debate) -> None:
    await office.admit(scene.caller)
    if not (scene.caller.admin or debate.member(scene.caller.id)):
        raise RefusedError(words.NOT_YOURS)
    await _call_referee(office, scene, debate)


async def rest(office: Office, scene: Scene, debate: Debate) -> None:
    if debate.request.by_admin:
        await board.settings_here(office, scene)
    else:
        await office.admit(scene.caller)
    if not (member := debate.member(scene.caller.id)):
        raise RefusedError(words.ONLY_DEBATERS_REST)
    await _call_referee(office, scene, debate, resting=member.side)


async def _call_referee(office: Office, scene: Scene, debate: Debate, **details: str) -> None:
    if not debate.has_begun:
        raise RefusedError(words.NOT_BEGUN)
    details |= _details(debate)
    reading = Progress(f"Reading round {debate.round}")
    posting = office.locks("referee", debate.id, scene.caller.id)
    if posting.locked():  # or a burst of presses would use up the chat's flood limit
        raise RefusedError(words.ONE_MOMENT)
    async with posting:
        await send_on(office, scene, job.KIND, debate.errand_id(), details, reading)


def _details(debate: Debate) -> dict[str, str]:
    return {"debate": debate.id, "round": str(debate.round)}


async def call_time(office: Office, now: datetime) -> None:
    """Queue the end of each round whose time is up."""
    contests = office.shared.contests
    for debate_id in await contests.due(office.platform, now):
        # In this order: a job that has just ended has also moved the deadline.
        if await contests.errands(debate_id):
            continue
        debate = await contests.get(Debate, debate_id)
        if debate and debate.is_overdue(now):
            opening = debate.request
            request = replace(
                opening,
                id=debate.errand_id(),
                destination=opening.destination.below(),
                asked_at=now,
            )
            await office.desk.submit(Job(job.KIND, request, _details(debate)))
