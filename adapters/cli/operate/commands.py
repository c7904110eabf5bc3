"""Commands for running the bots. Each imports its work when it runs."""

from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.options import Judge, Jurors, Language

app = typer.Typer()

BackupFile = Annotated[Path, typer.Argument(metavar="FILE", help="The backup.")]


@app.command()
def serve(
    jurors: Jurors = None,
    judge: Judge = None,
    language: Language = None,
    gateway_only: Annotated[
        bool, typer.Option("--gateway-only", help="Leave every job to `jurybox worker`.")
    ] = False,
) -> None:
    """Run the bots. Each one starts if its token is set: `jurybox init` asks for them."""
    _run(jurors, judge, language, gateway=True, working=not gateway_only)


@app.command()
def worker(jurors: Jurors = None, judge: Judge = None, language: Language = None) -> None:
    """Take a share of the bots' jobs. Needs PostgreSQL, and the settings of `jurybox serve`."""
    _run(jurors, judge, language, gateway=False, working=True)


@app.command()
def backup(
    file: BackupFile,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite FILE.")] = False,
) -> None:
    """Copy the database to a file. The bots can go on running."""
    from adapters.cli.operate.backup import run_backup
    from adapters.config import load_settings

    run_backup(load_settings(), file, replace=replace)


@app.command()
def restore(
    file: BackupFile,
    replace: Annotated[
        bool, typer.Option("--replace", help="Lose what the database holds now.")
    ] = False,
) -> None:
    """Fill the database, SQLite or PostgreSQL, from a backup of either."""
    from adapters.cli.operate.backup import run_restore
    from adapters.config import load_settings

    run_restore(load_settings(), file, replace=replace)


def _run(
    jurors: str | None, judge: str | None, language: str | None, *, gateway: bool, working: bool
) -> None:
    from adapters.cli.signals import stopping_at_once

    with stopping_at_once():
        from adapters.cli.operate.serve import run_serve
        from adapters.config import load_settings

        settings = load_settings(jurors=jurors, judge=judge, language=language)
        run_serve(settings, gateway=gateway, working=working)
