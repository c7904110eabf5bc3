"""What a case's message shows at each point, and the answers to its buttons."""

from dataclasses import replace

from bot.chat.buttons import ButtonKind
from bot.chat.view import Button, Card, Link, Menu, Notice, Progress, View
from bot.jury.ballot import SHIFTS
from bot.jury.tally import Outcome
from bot.jury.trial import Verdict
from bot.llm.failures import cause_words
from bot.records.case import Case
from bot.records.history import HistoryEntry
from bot.text import count, listing, one_line
from bot.views.costs import duration
from bot.views.history import entry_line
from bot.views.verdict import NOT_BEING_RIGHT, verdict_card

GONE = "The details of that verdict are no longer kept for this chat."
APPEAL_ACCEPTED = Notice("Appeal accepted. Other models are reading it now.")
APPEAL_USED = "This case has had its one appeal."
APPEAL_VOIDED = "An admin has voided this verdict, so there is nothing to appeal."
APPEAL_NO_MODELS = "There are no other models to appeal to."
APPEAL_BY_WINNER = "You won, so you have nothing to appeal."
APPEAL_BY_ONLOOKER = "Only a debater who did not win can appeal."
_JUDGED_BEFORE = "This argument has been judged already, and asking again changes nothing."


def case_view(case: Case, progress: int | Verdict) -> View:
    """Show a case's verdict, or until there is one, how many readings are done."""
    if isinstance(progress, int):
        reading = _reading_progress(case, progress)
        if case.first is None:
            return reading
        return replace(
            _appealed_card(case, f"Under appeal: {reading.text}. {reading.bar}"), rows=()
        )
    if case.first and progress.tally.outcome is Outcome.MISTRIAL:
        causes = {cause_words(juror.failure) for juror in progress.tally.jurors if juror.failure}
        words = f"The appeal could not be heard ({listing(sorted(causes))}). It is not used up."
        return _appealed_card(case, words)
    return case_card(case, progress)


def case_card(case: Case, verdict: Verdict) -> Card:
    card = verdict_card(case.argument, case.both_juries, verdict)
    small_print = (*card.small_print, f"{_asked_by(case)}. {NOT_BEING_RIGHT}")
    return replace(card, small_print=small_print, rows=_buttons(case, verdict))


def stopped_view(case: Case | None, verdict: Verdict | None) -> View:
    """Show the last of a request that was stopped because someone in it is being erased."""
    if case and verdict:
        view = case_view(case, verdict)
    elif case and case.first:
        view = _appealed_card(case, "The appeal was stopped.")
    else:
        return Notice("Stopped: someone in this argument had their data erased.")
    return replace(view, rows=()) if isinstance(view, Card) else view


def repeat_view(entry: HistoryEntry, current: tuple[Case, Verdict] | None) -> View:
    """Answer a request for an argument that was judged before, with as much as is still kept."""
    assert entry.result is not None
    if current is None:
        return Menu((_JUDGED_BEFORE, entry_line(entry)))
    case, verdict = current
    # An appeal belongs in the first verdict's message, which would otherwise go stale.
    card = case_card(replace(case, appealable=False), verdict)
    link = Link("The first verdict", entry.result.link) if entry.result.link else None
    return replace(card, warnings=(_JUDGED_BEFORE, *card.warnings), link=link)


def _appealed_card(appeal: Case, news: str) -> Card:
    first = appeal.first
    assert first is not None
    request = replace(appeal.request, id=first.case_id, asker_name=first.asker_name)
    case = replace(appeal, request=request, panel=first.panel, first=None, appealable=True)
    card = case_card(case, first.verdict)
    return replace(card, warnings=(news, *card.warnings))


def _reading_progress(case: Case, done: int) -> Progress:
    jurors = len(case.panel.jurors)
    total = jurors * len(SHIFTS)
    done = min(done, total)  # reserves read too
    messages = count(len(case.argument.transcript.lines), "message")
    text = f"{count(jurors, 'juror')} reading {messages}, twice{' each' if jurors > 1 else ''}"
    if case.estimated_seconds and done < total:
        text += f" (roughly {duration(case.estimated_seconds * (1 - done / total))} to go)"
    return Progress(text, done, total)


def _asked_by(case: Case) -> str:
    name = one_line(case.request.asker_name, 40)
    if case.first is None:
        return f"Asked by {name}"
    return f"Asked by {one_line(case.first.asker_name, 40)}, appealed by {name}"


def _buttons(case: Case, verdict: Verdict) -> tuple[tuple[Button, ...], ...]:
    outcome = verdict.tally.outcome
    if not verdict.final or outcome is Outcome.MISTRIAL:
        return ()
    row = (
        ButtonKind.WHY.button("Jurors' reasoning", case.first_id),
        ButtonKind.SAW.button("What the jury saw", case.first_id),
    )
    if outcome is Outcome.NO_DEBATE:
        return (row,)
    more = (
        ButtonKind.DEEP.button("Point by point", case.first_id),
        ButtonKind.PAGE.button("Web page", case.first_id),
    )
    return (
        row,
        (ButtonKind.APPEAL.button("Appeal", case.first_id), *more) if case.appealable else more,
    )
