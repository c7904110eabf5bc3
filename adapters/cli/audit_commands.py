"""The audit's commands. Each imports its work when it runs."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from adapters.cli.options import AsJson, Jurors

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


@app.command()
def audit(
    jurors: Jurors = None,
    single: Single = None,
    limit: Limit = None,
    max_usd: MaxUsd = None,
    parallel: Parallel = 8,
    estimate: OnlyEstimate = False,
    fresh: Fresh = False,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    """Measure the jurors' biases on bundled debates.

    Each debate is changed in one way at a time. Run an interrupted audit again to resume it.
    """
    from adapters.cli.audit import run_audit
    from adapters.cli.audit_running import Options

    options = Options(jurors, single, limit, max_usd, parallel, estimate, fresh, html, as_json)
    raise typer.Exit(run_audit(options))


@app.command("eval")
def evaluate(
    file: Annotated[
        str, Argument(metavar="FILE", help="Labelled debates as JSON Lines; - for standard input.")
    ],
    jurors: Jurors = None,
    single: Single = None,
    limit: Limit = None,
    max_usd: MaxUsd = None,
    parallel: Parallel = 8,
    estimate: OnlyEstimate = False,
    fresh: Fresh = False,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    """Score the jury against labelled debates.

    Run an interrupted evaluation again to resume it.
    """
    from adapters.cli.audit_running import Options
    from adapters.cli.evaluate import run_eval

    options = Options(jurors, single, limit, max_usd, parallel, estimate, fresh, html, as_json)
    raise typer.Exit(run_eval(file, options))
