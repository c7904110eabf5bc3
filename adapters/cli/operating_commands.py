"""Commands for running the bots. Each imports its work when it runs."""

import typer

from adapters.cli.options import Judge, Jurors, Language

app = typer.Typer()


@app.command()
def serve(jurors: Jurors = None, judge: Judge = None, language: Language = None) -> None:
    """Run the bots. Each one starts if its token is set: DISCORD_TOKEN, TELEGRAM_TOKEN."""
    from adapters.cli.stopping import stopping_at_once

    with stopping_at_once():
        from adapters.cli.serve import run_serve
        from adapters.settings import load_settings

        run_serve(load_settings(jurors=jurors, judge=judge, language=language))
