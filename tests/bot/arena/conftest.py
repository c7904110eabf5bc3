import json
from pathlib import Path

import pytest

from tests.bot.arena.debaters import NEW_MATCH, script
from tests.fakes.shortcuts import shortcuts, wire  # noqa: F401


@pytest.fixture
def provider(provider):
    return script(provider)


@pytest.fixture
def play(jurybox, provider):
    """A small match in `match/`, before one juror. Later flags override these."""

    def run(*flags, topics=1, turns=1, debates=1):
        size = ("--topics", topics, "--turns", turns, "--debates", debates, "--held-back", 0)
        rest = ("--jurors", "openai/one", "--issue", "Cost", "--out", "match", "--json")
        return jurybox(*NEW_MATCH, *size, *rest, *flags)

    return run


@pytest.fixture
def debate():
    return lambda number: json.loads(Path(f"match/debate-{number}.json").read_bytes())
