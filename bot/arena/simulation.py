"""One short debate between two models: side 1 for the motion, side 2 against."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

from bot.arena.arguing import argue
from bot.arena.bout import SIDES, Speech, Topic, other
from bot.arena.estimate import SPEECH, one_call, total
from bot.arena.lineup import Lineup
from bot.arena.prompt_text import jury_transcript
from bot.arena.ruling import Ruling, rule, ruling_estimate
from bot.arena.speaking import Speaker
from bot.llm.estimate import Estimate
from bot.llm.models import Failure, Models, Usage
from prompts.loader import render

TURNS = 2
_WORDS = 70  # four such speeches fit in one chat message


@dataclass(frozen=True)
class Simulation:
    motion: str
    speeches: tuple[Speech, ...]
    ruling: Ruling | None  # None if a debater failed
    failure: Failure | None
    usage: Usage  # the ruling's included


async def simulate(
    models: Models,
    lineup: Lineup,
    motion: str,
    turns: int = TURNS,
    on_speech: Callable[[Speech], None] = lambda _: None,
) -> Simulation:
    """`motion` comes from `read_motion`."""
    stance = {side: render("arena/stand_in_position", side=side, motion=motion) for side in SIDES}
    speakers = [
        Speaker(side, model.name, "", stance[side], stance[other(side)], lineup.language, _WORDS)
        for side, model in zip(SIDES, lineup.debaters, strict=True)
    ]
    # A toss that a restarted job repeats.
    opener = SIDES[zlib.crc32(motion.encode()) % 2]
    bout, usage = await argue(
        *(models, speakers, Topic(motion, motion), opener, turns),
        blind_closing=turns > 1,
        on_speech=on_speech,
    )
    if bout.failure:
        return Simulation(motion, bout.speeches, None, bout.failure, usage)
    ruling = await rule(models, lineup, jury_transcript(motion, bout.speeches))
    return Simulation(motion, bout.speeches, ruling, None, usage + ruling.usage)


def simulation_estimate(lineup: Lineup, turns: int = TURNS) -> Estimate:
    speeches = total(one_call(model, turns * SPEECH) for model in lineup.debaters) * turns
    return speeches + ruling_estimate(lineup, 2 * turns * SPEECH)
