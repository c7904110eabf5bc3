"""The audit's commands. Each imports its work when it runs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from adapters.cli.options import AsJson, Jurors, with_flags

app = typer.Typer()

Single = Annotated[
    str | None,
    Option(metavar="MODEL", help="The model asked only who won. Default: the first juror."),
]
Limit = Annotated[int | None, Option(min=1, metavar="N", help="Take N debates, evenly spread.")]
MaxUsd = Annotated[
    float | None, Option(min=0, metavar="USD", help="Stop, resumably, before spending more.")
]
Parallel = Annotated[int, Option(min=1, max=64, metavar="N", help="The most calls in flight.")]
OnlyEstimate = Annotated[bool, Option("--estimate", help="Say what it would cost, and stop.")]
Fresh = Annotated[bool, Option("--fresh", help="Start over in place of resuming.")]
Html = Annotated[Path | None, Option(metavar="OUT", help="Also write the page with plots here.")]


@dataclass(frozen=True, kw_only=True)
class Options:
    jurors: Jurors = None
    single: Single = None
    limit: Limit = None
    max_usd: MaxUsd = None
    parallel: Parallel = 8
    estimate: OnlyEstimate = False
    fresh: Fresh = False
    html: Html = None
    as_json: AsJson = False


@dataclass(frozen=True)
class _EvalOptions(Options):
    file: Annotated[
        str, Argument(metavar="FILE", help="Labelled debates as JSON Lines; - for standard input.")
    ]


@app.command()
@with_flags(Options)
def audit(**flags: Any) -> None:
    """Measure the jurors' biases on bundled debates.

    Each debate is changed in one way at a time. Run an interrupted audit again to resume it.
    """
    from adapters.cli.audit.audit import run_audit

    raise typer.Exit(run_audit(Options(**flags)))


@app.command("eval")
@with_flags(_EvalOptions)
def evaluate(file: str, **flags: Any) -> None:
    """Score the jury against labelled debates.

    Run an interrupted evaluation again to resume it.
    """
    from adapters.cli.audit.evaluate import run_eval

    raise typer.Exit(run_eval(file, Options(**flags)))
