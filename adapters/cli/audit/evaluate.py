"""`jurybox eval`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from adapters.audit.labelled import read_labelled
from adapters.cli.audit.options import StudyFlags
from adapters.cli.audit.running import StudyCommand, run_job
from adapters.config import load_settings
from adapters.report.eval_sheet import eval_sheet
from bot.audit.evaluation import EvalResult, Evaluation
from bot.audit.scoring import Scorecard
from bot.text import count


def run_eval(file: str, options: StudyFlags) -> int:
    settings = load_settings(jurors=options.jurors)
    debates = read_labelled(file, options.limit)
    source = "standard input" if file == "-" else Path(file).name
    job = StudyCommand(
        kind="eval",
        material=f"{count(len(debates), 'debate')} from {source}",
        identity=repr(debates),
        study=lambda readings: Evaluation(readings, debates),
        fields=_fields,
        sheet=eval_sheet,
        file=file,
    )
    return run_job(job, settings, options)


def _fields(result: EvalResult) -> dict[str, Any]:
    return asdict(result) | {
        **_values(result.jury),
        "baselines": {name: score.accuracy.value for name, score in result.baselines.items()},
        "baseline_scores": {name: asdict(score) for name, score in result.baselines.items()},
    }


def _values(score: Scorecard) -> dict[str, float | None]:
    return {name: figure["value"] for name, figure in asdict(score).items()}
