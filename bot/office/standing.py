"""The verdict that stands for a case on the docket."""

from dataclasses import replace

from bot.chat.view import Link, Menu, View
from bot.commands.context import Office
from bot.jury.tally import Outcome
from bot.records.case import Case, Verdict
from bot.records.history import HistoryEntry
from bot.views.case import case_view
from bot.views.history import entry_line
from bot.views.verdict import verdict_card

_BEFORE = "This argument has been judged already, and asking again changes nothing."


async def standing_verdict(office: Office, entry: HistoryEntry) -> tuple[Case, Verdict] | None:
    """After an appeal that was heard, the one that sums both juries."""
    for case_id in filter(None, (entry.appeal_id, entry.case_id)):
        verdict = await office.store.verdict(case_id)
        if verdict and verdict.final and verdict.tally.outcome is not Outcome.MISTRIAL:
            return await office.store.case(case_id), verdict
    return None


async def standing_view(office: Office, case_id: str) -> View:
    """What a delivered case's message is to show, with any appeal that was heard since."""
    case = await office.store.case(case_id)
    entry = await office.docket.entry(case.request.place, case.first_id)
    found = await standing_verdict(office, entry) if entry else None
    shown, verdict = found or (case, await office.store.verdict(case_id))
    return case_view(shown, verdict, 0)


async def repeat_view(office: Office, entry: HistoryEntry) -> View:
    assert entry.result is not None
    link = Link("The first verdict", entry.result.link) if entry.result.link else None
    found = await standing_verdict(office, entry)
    if found is None:
        return Menu((_BEFORE, entry_line(entry)))
    case, verdict = found
    # An appeal belongs in the first verdict's message, which would otherwise go stale.
    card = verdict_card(replace(case, appealable=False), verdict)
    return replace(card, warnings=(_BEFORE, *card.warnings), link=link)
