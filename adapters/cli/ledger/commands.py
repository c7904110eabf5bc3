"""The ledger's commands. Each imports its work when it runs."""

from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.options import AsJson

app = typer.Typer()

Html = Annotated[
    Path | None, typer.Option(metavar="OUT", help="Also write a page that shows the working.")
]


@app.command()
def ledger(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Points and scores in JSON, or - to pipe them.")
    ],
    as_json: AsJson = False,
    html: Html = None,
) -> None:
    """Work out a scored ledger's outcome. Calls no model."""
    from adapters.cli.ledger.ledger import run_ledger

    run_ledger(file, html, as_json=as_json)


@app.command()
def standards(as_json: AsJson = False) -> None:
    """List the standards of evidence that --standard takes."""
    from adapters.cli.ledger.ledger import run_standards
    from adapters.config import load_settings

    run_standards(load_settings().home, as_json=as_json)
