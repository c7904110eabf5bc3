"""The arena's commands. Each imports its work when it runs."""

from typing import Annotated, Any

import typer

from adapters.cli.arena.options import ArenaFlags, DebatersModel, SelfJudging, StandardName
from adapters.cli.options import AsJson, Judge, Jurors, Language, with_flags

app = typer.Typer()

TheMotion = Annotated[str, typer.Argument(metavar="MOTION", help="What to argue over.")]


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
def spar(
    motion: TheMotion,
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Your name, which no model will see.")
    ] = None,
    model: DebatersModel = None,
    jurors: Jurors = None,
    judge: Judge = None,
    standard: StandardName = None,
    language: Language = None,
    allow_self_judging: SelfJudging = False,
) -> None:
    """Debate the bot, then get a verdict and advice.

    Each line of input is one turn. /hint asks a coach; /verdict, or the end of input, finishes.
    """
    from adapters.cli.arena.lineup import LineupFlags
    from adapters.cli.arena.spar import run_spar

    flags = LineupFlags(model, jurors, judge, standard, language, allow_self_judging)
    raise typer.Exit(run_spar(motion, name, flags))


@app.command()
def simulate(
    motion: TheMotion,
    turns: Annotated[int, typer.Option(min=1, max=10, metavar="N", help="Speeches a side.")] = 2,
    model: DebatersModel = None,
    jurors: Jurors = None,
    judge: Judge = None,
    standard: StandardName = None,
    language: Language = None,
    allow_self_judging: SelfJudging = False,
    as_json: AsJson = False,
) -> None:
    """Have two models hold one short debate, and the jury decide it."""
    from adapters.cli.arena.lineup import LineupFlags
    from adapters.cli.arena.simulate import run_simulate

    flags = LineupFlags(model, jurors, judge, standard, language, allow_self_judging)
    raise typer.Exit(run_simulate(motion, turns, flags, as_json=as_json))
