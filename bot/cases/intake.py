"""Gets an excerpt ready for the jury, with a model's help where it needs some."""

import asyncio

from bot.cases.case import Case, Request
from bot.cases.court import Court
from bot.errors import UserError
from bot.jury.models import Failure, Usage
from bot.jury.turns import Turns, apply_turns, turns_question
from bot.transcript.argument import prepare_argument
from bot.transcript.excerpt import Excerpt
from bot.transcript.wishes import Wishes
from bot.views.failures import describe_failure


async def open_case(
    court: Court, request: Request, excerpt: Excerpt, wishes: Wishes, motion: str | None = None
) -> Case:
    spent = Usage()
    if excerpt.lacks_speakers:
        excerpt, spent = await _mark_turns(court, excerpt, wishes)
    argument = await asyncio.to_thread(prepare_argument, excerpt, wishes, motion)
    return await court.open(request, argument, spent)


async def _mark_turns(court: Court, excerpt: Excerpt, wishes: Wishes) -> tuple[Excerpt, Usage]:
    # Nobody's name is known yet, so a name to hide can be tied to nobody.
    unowned = Wishes(hide=tuple(name for name in wishes.hide if "=" not in name))
    captions = await asyncio.to_thread(prepare_argument, excerpt, unowned)
    await court.check_fit(captions)
    answer = await court.clerk.ask(court.panel, turns_question(captions.transcript), Turns)
    if isinstance(answer.result, Failure):
        raise UserError(
            f"No model could work out who is speaking: {describe_failure(answer.result)}"
        )
    return apply_turns(excerpt, answer.result), answer.usage
