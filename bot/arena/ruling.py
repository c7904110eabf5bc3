"""The verdict on one short debate, explained by the blind judge."""

from dataclasses import dataclass

from bot.arena.estimate import jury_estimate, one_call
from bot.arena.lineup import Lineup
from bot.errors import InputError
from bot.jury.explanation import Explanation, judge_question
from bot.jury.sitting import convene
from bot.jury.tally import Outcome, Tally
from bot.llm.estimate import Estimate
from bot.llm.models import Failure, Models, Usage
from bot.text import one_line
from bot.transcript.argument import MAX_MOTION
from bot.transcript.transcript import Transcript

_BALLOTS = 700  # tokens that the judge reads


@dataclass(frozen=True)
class Ruling:
    transcript: Transcript  # what the jury saw
    tally: Tally
    explanation: Explanation | None  # None in a mistrial
    usage: Usage


def read_motion(typed: str) -> str:
    motion = one_line(typed, len(typed) + 1)
    if not motion:
        raise InputError("Give a motion to argue over, such as “Buses should be free”.")
    if len(motion) > MAX_MOTION:
        raise InputError(
            f"The motion has {len(motion):,} characters. State it in {MAX_MOTION} or fewer."
        )
    return motion


async def rule(models: Models, lineup: Lineup, transcript: Transcript) -> Ruling:
    jurors, judge = lineup.panel.jurors, lineup.judge.name
    tally, usage = await convene(models, jurors, transcript, lineup.language, lineup.standard)
    if tally.outcome is Outcome.MISTRIAL:
        return Ruling(transcript, tally, None, usage)
    if lineup.panel.judge is None:
        answered = {juror.model for juror in tally.answered}
        judge = next(model.name for model in lineup.panel.cheapest_first if model.name in answered)
    answer = await models.ask(judge, judge_question(judge, tally, transcript, lineup.language))
    result = answer.result
    explanation = Explanation(judge, failure=result) if isinstance(result, Failure) else result
    return Ruling(transcript, tally, explanation, usage + answer.usage)


def ruling_estimate(lineup: Lineup, tokens: float) -> Estimate:
    return jury_estimate(lineup, tokens) + one_call(lineup.judge, _BALLOTS)
