"""The jury's vote on a transcript that is not a stored case."""

import asyncio
from collections.abc import Sequence

from bot.jury.ballot import SHIFTS, ballot_question
from bot.jury.standard import Standard
from bot.jury.tally import Juror, Tally, alone, count_juror, count_votes
from bot.llm.cache import within
from bot.llm.models import Models, Usage
from bot.llm.panel import Model
from bot.transcript.transcript import Transcript


async def convene(
    models: Models,
    jurors: Sequence[Model],
    transcript: Transcript,
    language: str | None = None,
    standard: Standard | None = None,
) -> tuple[Tally, Usage]:
    """Every juror reads twice, all at once. Each speaker is a side."""
    sides = alone(transcript.speakers)
    questions = [ballot_question(transcript, shift, language, standard) for shift in SHIFTS]

    async def hear(seat: int, juror: Model) -> tuple[Juror, Usage]:
        seated = within(models, f"seat {seat}")
        answers = await asyncio.gather(*(seated.ask(juror.name, q) for q in questions))
        usage = sum((answer.usage for answer in answers), Usage())
        return count_juror(juror.name, [answer.result for answer in answers], sides), usage

    heard = await asyncio.gather(*(hear(seat, juror) for seat, juror in enumerate(jurors)))
    tally = count_votes([juror for juror, _ in heard], sides)
    return tally, sum((usage for _, usage in heard), Usage())
