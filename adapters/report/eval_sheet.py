"""What an evaluation shows."""

from adapters.report import audit_figures as figures
from adapters.report.audit_figures import Cell, Row, Sheet, SheetSection, rate_words
from bot.audit.evaluation import EvalResult
from bot.audit.intervals import Figure
from bot.audit.readings import Readings
from bot.text import count

_BASELINES = {
    "second_speaker": "Second speaker",
    "longer_side": "Longer side",
    "single_prompt": figures.SINGLE_PROMPT,
}


def eval_sheet(result: EvalResult, readings: Readings) -> Sheet:
    scores = {
        figures.JURY: result.jury,
        **{figures.juror(seat): score for seat, score in enumerate(result.jurors)},
        figures.SINGLE_PROMPT: result.baselines["single_prompt"],
    }
    baselines = [Cell(who, result.baselines[name].accuracy) for name, who in _BASELINES.items()]
    leads = [Cell(who, result.lead[name], mark=0) for name, who in _BASELINES.items()]
    return Sheet(
        title="Accuracy against labelled debates",
        seats=figures.seats(readings),
        conclusions={
            "Findings": [
                f"The jury's accuracy is {rate_words(result.jury.accuracy)}.",
                *(f"{cell.who}: {_comparison(cell.figure)}." for cell in leads),
            ],
            "Recommended panel": figures.recommendation_lines(result.recommendation),
        },
        sections=[
            SheetSection(
                "The jury and its jurors",
                figures.score_rows(scores),
                ["A juror votes only if both its readings agree, as in a real case."],
            ),
            SheetSection(
                "Baselines",
                [
                    Row("Accuracy", "Of each baseline, on the same debates.", baselines),
                    Row("The jury's lead", "Its accuracy less the baseline's.", leads, least=-1),
                ],
                ["A lead counts only the debates that both answered."],
            ),
            figures.likeness_section(result.errors, len(result.jurors)),
        ],
        limits=[
            f"The intervals resample {count(result.units, 'unit')}: each topic, and each debate "
            "that has none.",
            "This is agreement with these labels on these debates. Labellers have biases too, a "
            "model may have been trained on public debates, and your chats may differ.",
        ],
    )


def _comparison(lead: Figure) -> str:
    if lead.low is None or lead.high is None:
        return "nothing to compare"
    if lead.low > 0:
        return "the jury does better"
    return "the jury does worse" if lead.high < 0 else "too close to tell apart from the jury"
