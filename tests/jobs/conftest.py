from dataclasses import replace

import pytest

from adapters.jobs import crew, roll
from adapters.settings import load_settings
from tests.office.group import Group


@pytest.fixture
def quick_pulse(monkeypatch):
    monkeypatch.setattr(roll, "BEAT_SECONDS", 0.05)
    monkeypatch.setattr(crew, "SWEEP_SECONDS", 0.1)


@pytest.fixture
def durable(shared, engine, quick_pulse):
    """Makes the installation anew, as a new process would, with DBOS behind it."""
    return lambda **flags: replace(shared, crew=crew.DurableCrew(load_settings(**flags), engine))


@pytest.fixture
async def group(durable):
    shared = durable()
    async with shared.crew.running(["test"]), Group(shared) as group:
        yield group
