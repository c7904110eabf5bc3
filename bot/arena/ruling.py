"""The verdict on one short debate, explained by the blind judge."""

from dataclasses import dataclass

from bot.arena.bench import Bench
from bot.arena.estimate import jury_estimate, one_call
from bot.errors import InputError
from bot.jury.judge import Explanation, judge_question
from bot.jury.models import Failure, Models, Usage
from bot.jury.pricing import Estimate
from bot.jury.sitting import convene
from bot.jury.tally import Outcome, Tally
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


async def rule(models: Models, bench: Bench, transcript: Transcript) -> Ruling:
    jurors, judge = bench.panel.jurors, bench.judge.name
    tally, usage = await convene(models, jurors, transcript, bench.language, bench.standard)
    if tally.outcome is Outcome.MISTRIAL:
        return Ruling(transcript, tally, None, usage)
    if bench.panel.judge is None:
        answered = {juror.model for juror in tally.answered}
        judge = next(model.name for model in bench.panel.cheapest_first if model.name in answered)
    answer = await models.ask(judge, judge_question(judge, tally, transcript, bench.language))
    result = answer.result
    explanation = Explanation(judge, failure=result) if isinstance(result, Failure) else result
    return Ruling(transcript, tally, explanation, usage + answer.usage)


def ruling_estimate(bench: Bench, tokens: float) -> Estimate:
    return jury_estimate(bench, tokens) + one_call(bench.judge, _BALLOTS)
