from dataclasses import replace

import pytest

from adapters.config import load_settings
from adapters.jobs import heartbeats, queue
from tests.fakes.group import Group


@pytest.fixture
def quick_pulse(monkeypatch):
    monkeypatch.setattr(heartbeats, "BEAT_SECONDS", 0.05)
    monkeypatch.setattr(queue, "SWEEP_SECONDS", 0.1)


@pytest.fixture
def durable(shared, engine, quick_pulse):
    """Makes the installation anew, as a new process would, with DBOS behind it."""
    return lambda **flags: replace(shared, queue=queue.DurableQueue(load_settings(**flags), engine))


@pytest.fixture
async def group(durable):
    shared = durable()
    async with shared.queue.running(["test"]), Group(shared) as group:
        yield group
