"""Measures how a debate's time grows with its topics: five against one.

The real command runs against a loopback provider that takes 2 s a call, with three jurors.
Run `python -m benchmarks.arena`. It exits with 1 when the target is missed.
"""

import statistics
import subprocess
import sys
import tempfile
import time

from benchmarks.verdict import CALL_SECONDS, COMMAND, environment
from tests.bot.arena.debaters import NEW_MATCH, script
from tests.fakes.provider import Provider

RUNS = 3
MOST_RATIO = 1.2


def one_debate(topics: int) -> tuple[float, int]:
    """Seconds from the first request to the exit, since start-up would flatter the ratio."""
    with script(Provider(delay=CALL_SECONDS)) as provider, tempfile.TemporaryDirectory() as home:
        subprocess.run(
            [COMMAND, *NEW_MATCH, "--debates=1", "--turns=2", f"--topics={topics}"],
            env=environment(provider, home),
            cwd=home,
            capture_output=True,
            check=True,
        )
        return time.monotonic() - provider.asked[0].at, len(provider.asked)


def main() -> int:
    runs = [{topics: one_debate(topics) for topics in (1, 5)} for _ in range(RUNS)]
    seconds = {topics: statistics.median(run[topics][0] for run in runs) for topics in (1, 5)}
    for topics, median in seconds.items():
        print(f"--topics {topics}: {median:.1f} s, {runs[0][topics][1]} calls (median of {RUNS})")
    ratio = seconds[5] / seconds[1]
    print(f"Ratio: {ratio:.2f} (target: at most {MOST_RATIO})")
    return int(ratio > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
