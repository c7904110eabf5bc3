"""Sends each command and button of a debate, a spar or a simulation to its use case."""

from bot.chat.place import Caller, Destination
from bot.chat.view import Reply
from bot.commands import simulate
from bot.commands.context import Office
from bot.commands.debate import board, joining, rounds
from bot.commands.debate.board import split_length
from bot.commands.spar import turns
from bot.commands.spar.job import SparStep
from bot.contests.errands import scene_below
from bot.records.contest import Scene

_IN_A_DEBATE = {"roundup": rounds.round_up, "rest": rounds.rest, "archive": board.archive}
ACTIONS = ("for", "against", "invite", "standard", "quit", *_IN_A_DEBATE, *SparStep)


async def run(office: Office, scene: Scene, name: str, typed: str = "") -> None:
    """One of `bot.views.commands.FOR_DEBATING`. It answers through the scene, or raises."""
    match name:
        case "debate":
            await board.open_debate(office, scene, *split_length(typed))
        case "spar":
            await turns.open_spar(office, scene, typed)
        case "simulate":
            await simulate.start(office, scene, typed)
        case _:
            await _act(office, scene, name)


async def press(
    office: Office, caller: Caller, pressed: Destination, action: str, subject: str, value: str
) -> Reply | None:
    scene = scene_below(office, caller, pressed)
    match action:
        case "for" | "against":
            debate = await board.current(office, scene, subject)
            return await joining.join(office, scene, debate, "A" if action == "for" else "B", value)
        case "invite":
            debate = await board.current(office, scene, subject)
            return await joining.invite(office, scene, debate, value)
        case "standard":
            debate = await board.current(office, scene, subject)
            return await board.choose_standard(office, scene, debate, value)
        case "quit":
            await turns.stop(office, scene, subject)
        case _:
            await _act(office, scene, action, subject)
    return None


async def _act(office: Office, scene: Scene, name: str, contest_id: str | None = None) -> None:
    if use_case := _IN_A_DEBATE.get(name):
        await use_case(office, scene, await board.current(office, scene, contest_id))
    else:
        await turns.ask_for(office, scene, SparStep(name), contest_id)
