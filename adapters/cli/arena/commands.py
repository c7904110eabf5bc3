"""The arena's commands. Each imports its work when it runs."""

from typing import Any

import typer

from adapters.cli.arena.options import ArenaFlags, SimulateFlags, SparFlags
from adapters.cli.options import with_flags

app = typer.Typer()


@app.command()
@with_flags(ArenaFlags)
def arena(**flags: Any) -> None:
    """Run a match between two models that learn from each debate.

    Give two positions, a motion, or a match to resume or fork. Exits with 3 if the models'
    failures stop the match or leave no topic decided.
    """
    from adapters.cli.arena.match import run_arena

    raise typer.Exit(run_arena(ArenaFlags(**flags)))


@app.command()
@with_flags(SparFlags)
def spar(**flags: Any) -> None:
    """Debate the bot, then get a verdict and advice.

    Each line of input is one turn. /hint asks a coach; /verdict, or the end of input, finishes.
    """
    from adapters.cli.arena.short_debates import run_spar

    raise typer.Exit(run_spar(SparFlags(**flags)))


@app.command()
@with_flags(SimulateFlags)
def simulate(**flags: Any) -> None:
    """Have two models hold one short debate, and the jury decide it."""
    from adapters.cli.arena.short_debates import run_simulate

    raise typer.Exit(run_simulate(SimulateFlags(**flags)))
