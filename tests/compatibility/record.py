"""Uses an installed release until it is killed, and saves what it left or upgrades it at once."""

import argparse
import asyncio
import json
import os
import tempfile
from pathlib import Path

from tests.compatibility import upgrade
from tests.compatibility.homes import save_home
from tests.compatibility.peers import Models

# Without PYTHONPATH, each install runs its own code. Nor does it get the developer's keys.
ENVIRONMENT = {name: os.environ[name] for name in ("PATH", "HOME")}


async def interrupt(command, home):
    recorded = {"serve": await upgrade.interrupt_bot(command, dict(ENVIRONMENT), home)}
    for name in upgrade.RUNS:
        recorded[name] = await upgrade.interrupt_run(command, ENVIRONMENT, home, name)
    return recorded


def take_over(command, home, recorded):
    asyncio.run(upgrade.check_bot(command, dict(ENVIRONMENT), home, recorded["serve"]))
    for name, (_, resume) in upgrade.RUNS.items():
        with Models() as models:
            environment = ENVIRONMENT | models.environment | {"JURYBOX_HOME": str(home)}
            upgrade.run_to_the_end([command, *upgrade.arguments(resume, home)], environment)
        upgrade.check_calls(recorded[name], models)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="the release's `jurybox` executable")
    then = parser.add_mutually_exclusive_group(required=True)
    then.add_argument("--save", type=Path, metavar="FOLDER", help="where the tests will find it")
    then.add_argument("--upgrade-to", type=Path, metavar="JURYBOX", help="a later executable")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder) / "home"
        recorded = asyncio.run(interrupt(options.release.absolute(), home))
        if options.save:
            save_home(home, options.save / "home")
            text = json.dumps(recorded, indent=1, ensure_ascii=False)
            (options.save / "recorded.json").write_text(f"{text}\n", encoding="utf-8")
        else:
            take_over(options.upgrade_to.absolute(), home, recorded)
    for name, calls in recorded.items():
        print(f"{name}: {len(calls['paid'])} calls stored, {len(calls['hanging'])} hanging")
    print(f"Saved in {options.save}." if options.save else "The upgrade passed every check.")


if __name__ == "__main__":
    main()
