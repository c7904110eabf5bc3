"""One short debate between two models: side 1 for the motion, side 2 against."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

from bot.arena.arguing import Speaker, argue
from bot.arena.bout import SIDES, Speech, Topic, other
from bot.arena.estimate import SPEECH, one_call
from bot.arena.lineup import Lineup
from bot.arena.prompt_text import jury_transcript
from bot.jury.trial import Trial, Verdict
from bot.llm.estimate import Estimate, total
from bot.llm.models import Failure, Models, Usage
from prompts.loader import render

TURNS = 2
_WORDS = 70  # four such speeches fit in one chat message


@dataclass(frozen=True)
class Simulation:
    motion: str
    speeches: tuple[Speech, ...]
    verdict: Verdict | None  # None if a debater failed
    failure: Failure | None
    usage: Usage  # the verdict's included


async def simulate(
    models: Models,
    lineup: Lineup,
    motion: str,
    turns: int = TURNS,
    on_speech: Callable[[Speech], None] = lambda _: None,
) -> Simulation:
    """Have the debaters argue a motion from `read_motion`, and the jury decide it."""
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
    verdict = await lineup.jury.decide(Trial(models, jury_transcript(motion, bout.speeches)))
    return Simulation(motion, bout.speeches, verdict, None, usage + verdict.usage)


def simulation_estimate(lineup: Lineup, motion: str, turns: int = TURNS) -> Estimate:
    speeches = total(one_call(model, turns * SPEECH) for model in lineup.debaters) * turns
    return speeches + lineup.jury.estimate(jury_transcript(motion, ()), 2 * turns * SPEECH)
