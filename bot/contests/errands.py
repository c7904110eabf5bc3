"""Starting, showing and stopping the jobs of debates, spars and simulations."""

import contextlib
from collections.abc import Mapping

from bot.chat.place import Caller, Destination, Request
from bot.chat.platform import DeliveryError
from bot.chat.view import Notice, Progress
from bot.commands.context import Office
from bot.errors import UserError
from bot.llm.cache import CachedModels
from bot.records.contest import Contest, Scene
from bot.records.job import Job
from bot.services.deep import CaseMemory


def scene_below(office: Office, caller: Caller, destination: Destination) -> Scene:
    new = destination.below()
    return Scene(caller, new, lambda view: office.channel.show(new, view))


async def send_on(
    office: Office,
    scene: Scene,
    kind: str,
    request_id: str,
    details: Mapping[str, str],
    progress: Progress,
) -> None:
    """The job gets its message first, so that it only ever edits one, which is safe to repeat."""
    request = Request.by(scene.caller, request_id, await scene.post(progress))
    try:
        async with office.desk.accepting(Job(kind, request, dict(details)), announce=True):
            pass
    except UserError as error:
        await office.channel.show(request.destination, Notice(str(error)))


def paying_once(office: Office, request: Request) -> CachedModels:
    return CachedModels(
        office.shared.court.models, CaseMemory(office.store, request.id), request.id
    )


async def call_off(office: Office, contest: Contest, why: Notice) -> None:
    for request in await office.desk.withdraw(await office.shared.contests.errands(contest.id)):
        if request.destination.message:
            with contextlib.suppress(DeliveryError):
                await office.channel.show(request.destination, why)
