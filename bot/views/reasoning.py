"""What is behind a verdict's buttons."""

from bot.chat.buttons import ButtonKind
from bot.chat.view import BUTTONS_A_ROW, Menu, Notice, Reply, Showing, TextFile, in_rows
from bot.jury.ballot import Ballot, quoted_transcript
from bot.jury.tally import Juror, Tally
from bot.jury.trial import Verdict
from bot.llm.failures import cause_words
from bot.records.case import Case
from bot.views.names import Names, short_name

_MOST_JURORS = 20


def juror_menu(case: Case, verdict: Verdict, seat: int) -> Menu:
    jurors = verdict.tally.jurors[:_MOST_JURORS]
    seat %= len(jurors)
    buttons = [
        ButtonKind.WHY.button(f"{index + 1}. {short_name(juror.model)[:22]}", case.first_id, index)
        for index, juror in enumerate(jurors)
        if index != seat
    ]
    width = min(BUTTONS_A_ROW, max(2, -(-len(buttons) // 5)))
    return Menu(
        tuple(juror_lines(jurors[seat], verdict.tally, Names(case.argument.record))),
        in_rows(buttons, width),
        title=f"Juror {seat + 1} of {len(jurors)}: {short_name(jurors[seat].model)}",
    )


def juror_lines(juror: Juror, tally: Tally, names: Names) -> list[str]:
    if juror.failure:
        return [f"It failed ({cause_words(juror.failure)}), so it has no vote."]
    first, second = juror.ballots
    lines = [f"{names.of(who)} holds: {thesis}" for who, thesis in first.theses.items()]
    lines += [f"The main clash: {first.clash}"] * bool(first.clash)
    lines += ["", _decision("First reading", first, tally, names)]
    lines.append(_decision("Second reading, with the speakers swapped", second, tally, names))
    if juror.vote is None:
        lines.append("The two readings differ, so this juror counts for nobody.")
    lines += [f"Fallacy: {fallacy}" for fallacy in first.fallacies]
    return [names.restore(line) for line in lines]


def transcript_reply(case: Case) -> Reply:
    file = TextFile("what-the-jury-saw.txt", f"{quoted_transcript(case.argument.transcript)}\n")
    words = Notice("This is all that the jurors read, with the names taken out.")
    return Reply(words, Showing.PRIVATELY, file)


def page_reply(page: TextFile) -> Reply:
    words = Notice("Open this file in a browser. It has the verdict and the whole argument.")
    return Reply(words, Showing.PRIVATELY, page)


def _decision(reading: str, ballot: Ballot, tally: Tally, names: Names) -> str:
    return f"{reading}: {names.of_choice(ballot.winner, tally)}. {ballot.decisive_factor}".strip()
