"""Sends each command and button of a debate, a spar or a simulation to its use case."""

from bot.cases.case import Destination
from bot.cases.place import Caller
from bot.contests import debates, joining, rounds, simulations, spars
from bot.contests.contest import Scene
from bot.contests.errands import scene_below
from bot.contests.lengths import split_length
from bot.contests.sparring import Step
from bot.office.office import Office
from bot.views.view import Reply

_IN_A_DEBATE = {"roundup": rounds.round_up, "rest": rounds.rest, "archive": debates.archive}
ACTIONS = ("for", "against", "invite", "standard", "quit", *_IN_A_DEBATE, *Step)


async def run(office: Office, scene: Scene, name: str, typed: str = "") -> None:
    """One of `bot.views.commands.FOR_DEBATING`. It answers through the scene, or raises."""
    match name:
        case "debate":
            await debates.open_debate(office, scene, *split_length(typed))
        case "spar":
            await spars.open_spar(office, scene, typed)
        case "simulate":
            await simulations.start(office, scene, typed)
        case _:
            await _act(office, scene, name)


async def press(
    office: Office, caller: Caller, pressed: Destination, action: str, subject: str, value: str
) -> Reply | None:
    scene = scene_below(office, caller, pressed)
    match action:
        case "for" | "against":
            debate = await debates.current(office, scene, subject)
            return await joining.join(office, scene, debate, "A" if action == "for" else "B", value)
        case "invite":
            debate = await debates.current(office, scene, subject)
            return await joining.invite(office, scene, debate, value)
        case "standard":
            debate = await debates.current(office, scene, subject)
            return await debates.choose_standard(office, scene, debate, value)
        case "quit":
            await spars.stop(office, scene, subject)
        case _:
            await _act(office, scene, action, subject)
    return None


async def _act(office: Office, scene: Scene, name: str, contest_id: str | None = None) -> None:
    if use_case := _IN_A_DEBATE.get(name):
        await use_case(office, scene, await debates.current(office, scene, contest_id))
    else:
        await spars.ask_for(office, scene, Step(name), contest_id)
