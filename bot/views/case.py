"""What a case's message shows at each point."""

from dataclasses import replace

from bot.chat.view import Card, View
from bot.jury.tally import Outcome
from bot.llm.failures import cause_words
from bot.records.case import AppealedCase, Case, Verdict
from bot.text import listing
from bot.views.progress import reading_progress
from bot.views.verdict import verdict_card


def case_view(case: Case, verdict: Verdict | None, readings: int) -> View:
    if case.first is None:
        return verdict_card(case, verdict) if verdict else reading_progress(case, readings)
    if verdict is None:
        progress = reading_progress(case, readings)
        card = first_card(case, case.first, f"Under appeal: {progress.text}. {progress.bar}")
        return replace(card, rows=())
    if verdict.tally.outcome is Outcome.MISTRIAL:
        causes = {cause_words(juror.failure) for juror in verdict.tally.jurors if juror.failure}
        words = f"The appeal could not be heard ({listing(sorted(causes))}). It is not used up."
        return first_card(case, case.first, words)
    return verdict_card(case, verdict)


def first_card(appeal: Case, first: AppealedCase, news: str) -> Card:
    request = replace(appeal.request, id=first.case_id, asker_name=first.asker_name)
    case = replace(appeal, request=request, panel=first.panel, first=None, appealable=True)
    card = verdict_card(case, first.verdict)
    return replace(card, warnings=(news, *card.warnings))
