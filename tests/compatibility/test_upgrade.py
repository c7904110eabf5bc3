"""Today's jurybox takes over the home in which each release was killed."""

import json
import os
from pathlib import Path

import pytest

from tests.compatibility import upgrade
from tests.compatibility.homes import restore_home
from tests.compatibility.peers import Models
from tests.fakes.processes import COMMAND

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/recorded.json"))


@pytest.fixture
def home():
    return Path(os.environ["JURYBOX_HOME"])


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def recorded(request, home):
    restore_home(request.param / "home", home)
    return json.loads((request.param / "recorded.json").read_bytes())


@pytest.mark.slow
async def test_jobs_finish_buttons_work_and_nothing_is_paid_for_twice(home, recorded):
    await upgrade.check_bot(COMMAND, dict(os.environ), home, recorded["serve"])


@pytest.mark.parametrize("name", upgrade.RUNS)
def test_a_killed_run_resumes_without_paying_twice(jurybox, home, recorded, name):
    with Models() as models:
        os.environ.update(models.environment)
        run = jurybox(*upgrade.arguments(upgrade.RUNS[name][1], home))
    assert run.code == 0, run.err
    upgrade.check_calls(recorded[name], models)
