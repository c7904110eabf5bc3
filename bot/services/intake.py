"""Gets an excerpt ready for the jury, with a model's help where it needs some."""

import asyncio

from bot.cases.hearing import Hearing
from bot.chat.place import Request
from bot.errors import UserError
from bot.llm.failures import describe_failure
from bot.llm.models import Failure, Meter
from bot.records.case import Case
from bot.records.history import Mark
from bot.services.captions import Turns, apply_turns, as_captions, turns_question
from bot.services.cases import Court
from bot.transcript.argument import Argument, prepare_argument
from bot.transcript.excerpt import Excerpt, with_voice_notes_as_text
from bot.transcript.wishes import Wishes

# About as long as a short voice note, so that its sender counts as a debater.
_UNHEARD = "A voice note that has not been transcribed yet stands here, and takes this much room."


def preview(excerpt: Excerpt, wishes: Wishes, motion: str | None) -> Argument:
    """The argument as far as it can be known without a model. Bad input is refused here."""
    unheard = dict.fromkeys(excerpt.voice_notes, _UNHEARD)
    return prepare_argument(with_voice_notes_as_text(excerpt, unheard), wishes, motion)


async def open_case(
    court: Court,
    request: Request,
    excerpt: Excerpt,
    wishes: Wishes,
    motion: str | None = None,
    marks: tuple[Mark, ...] = (),
    meter: Meter | None = None,
) -> Case:
    meter = meter or Meter()
    excerpt = await Hearing(court.listener, court.store, request.id, meter).hear(excerpt, wishes)
    if excerpt.lacks_speakers:
        excerpt = await _mark_turns(court, request.id, excerpt, wishes, meter)
    argument = await asyncio.to_thread(prepare_argument, excerpt, wishes, motion)
    return await court.open(request, argument, meter.total, marks)


async def _mark_turns(
    court: Court, case_id: str, excerpt: Excerpt, wishes: Wishes, meter: Meter
) -> Excerpt:
    # Nobody is known by name yet, so only names that are tied to nobody can be hidden.
    unowned = Wishes(hide=tuple(name for name in wishes.hide if "=" not in name))
    captions = await asyncio.to_thread(prepare_argument, as_captions(excerpt), unowned)
    await court.check_fit(captions)
    answer = await court.clerk.ask(case_id, court.panel, turns_question(captions.transcript), Turns)
    meter.total += answer.usage
    if isinstance(answer.result, Failure):
        raise UserError(
            f"No model could work out who is speaking: {describe_failure(answer.result)}",
            detail=answer.result.detail,
        )
    return apply_turns(excerpt, answer.result)
