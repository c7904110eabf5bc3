"""`jurybox simulate`: one short debate between models."""

import asyncio
import time
from dataclasses import asdict
from typing import Any

from adapters.cli.arena.lineup import open_short_debate, say_jurors_failures
from adapters.cli.arena.options import SimulateFlags
from adapters.cli.output import print_json, say
from adapters.cli.runs import EXIT_MISTRIAL, say_failure
from adapters.cli.terminal import print_card
from bot.arena.bout import Speech
from bot.arena.simulation import Simulation, simulate, simulation_estimate
from bot.chat.view import Card, Notice
from bot.jury.tally import Outcome
from bot.transcript.argument import read_motion
from bot.views.arena import lineup_notes
from bot.views.costs import estimate_words
from bot.views.spar import SIMULATED_SIDES, simulation_verdict, speech_line


def run_simulate(flags: SimulateFlags) -> int:
    return asyncio.run(_simulate(read_motion(flags.motion), flags))


def print_speech(line: str) -> None:
    """Print a speech with further lines indented, so that none passes for another speaker's."""
    print(line.replace("\n", "\n    "), end="\n\n", flush=True)


async def _simulate(motion: str, flags: SimulateFlags) -> int:
    def show(speech: Speech) -> None:
        if not flags.as_json:
            print_speech(speech_line(speech))

    async with open_short_debate(flags) as opened:
        lineup, started = opened.lineup, time.monotonic()
        estimate = estimate_words(simulation_estimate(lineup, motion, flags.turns))
        say("\n".join([*lineup_notes(lineup), estimate, f"Two models are debating “{motion}”"]))
        simulation = await simulate(opened.models, lineup, motion, flags.turns, show)
        view = simulation_verdict(simulation, lineup, time.monotonic() - started)
    say_failure(lineup.debaters[0].name, simulation.failure)
    if simulation.verdict:
        say_jurors_failures(simulation.verdict.tally)
    if flags.as_json:
        print_json(_json(simulation, view))
    elif isinstance(view, Card):
        print_card(view)
    else:
        say(view.text)
    return 0 if isinstance(view, Card) and view.outcome is not Outcome.MISTRIAL else EXIT_MISTRIAL


def _json(simulation: Simulation, view: Card | Notice) -> dict[str, Any]:
    winner = simulation.verdict.tally.winner if simulation.verdict else None
    card = view if isinstance(view, Card) else None
    return {
        "version": 1,
        "motion": simulation.motion,
        "speeches": [
            {"side": SIMULATED_SIDES[speech.side - 1], "text": speech.text}
            for speech in simulation.speeches
        ],
        "outcome": card.outcome if card else Outcome.MISTRIAL,
        "winner": SIMULATED_SIDES[winner - 1] if winner else None,
        "explanation": "\n".join(view.sections[0].lines) if isinstance(view, Card) else view.text,
        "warnings": card.warnings if card else (),
        "notes": card.small_print if card else (),
        "usage": asdict(simulation.usage),
    }
