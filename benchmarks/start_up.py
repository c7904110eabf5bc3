"""Times the commands that call no model, from start to exit.

Run `python -m benchmarks.start_up`. It exits with 1 when one takes a second or more.
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

COMMAND = Path(sys.executable).with_name("jurybox")
EXAMPLE = Path(__file__).parents[1] / "examples" / "argument.txt"
RUNS = 9


def seconds(*arguments: str | Path) -> float:
    started = time.perf_counter()
    subprocess.run([COMMAND, *arguments], check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> int:
    medians = []
    for arguments in (["--help"], ["transcript", EXAMPLE]):
        medians.append(statistics.median(seconds(*arguments) for _ in range(RUNS)))
        print(f"jurybox {arguments[0]}: {medians[-1]:.2f} s (median of {RUNS}; target 1 s)")
    return int(max(medians) >= 1)


if __name__ == "__main__":
    sys.exit(main())
