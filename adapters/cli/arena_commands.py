"""The arena's commands. Each imports its work when it runs."""

import typer

app = typer.Typer()
