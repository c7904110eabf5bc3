"""Measures `jurybox transcript` on years of invented WhatsApp small talk and one argument.

Run `python -m benchmarks.large_export`. It exits with 1 when a target is missed.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

MESSAGES = 400_000
TARGET_SECONDS = 4.0
TARGET_MEGABYTES = 250

_PEOPLE = ("Ana Ruiz", "Ben Oyelaran", "Cleo", "Dev Rao")
_SMALL_TALK = (
    *("ok", "haha", "on my way", "see you at 7:30", "thanks!", "lunch?", "good night", "😂"),
    *("running late", "sounds good 👍", "<Media omitted>", "who has the keys?", "milk\neggs"),
    *("me too", "can you call me when you are home", "yes", "no idea"),
)
_ARGUMENT = (
    "We should close the high street to cars, because people on foot spend more in the shops.",
    "I disagree. Half my customers drive in from the villages, so where would they park?",
    "Behind the library, which stands empty most afternoons. The council's own survey says so.",
    "That survey was taken in August, when everyone is away, so it proves nothing about winter.",
    "Then count the footfall for six months and vote. Why object to a trial that you can undo?",
    "Because six bad months would finish a small bakery, and you cannot undo a bankruptcy.",
    "That is a reason to cover the rent during the trial, but not a reason to refuse one.",
    "No, rent is only a third of my costs. You are wrong to think that the risk ends there.",
)
_STRAY_MESSAGES = 12  # after the argument, as in a real export


def write_export(path: Path, count: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        for moment, author, text in _messages(count):
            file.write(f"{moment:%d/%m/%Y, %H:%M} - {author}: {text}\n")


def _messages(count: int) -> Iterator[tuple[datetime, str, str]]:
    chance = random.Random(1)
    moment = datetime(2016, 1, 1)
    for _ in range(count - len(_ARGUMENT) - _STRAY_MESSAGES):
        moment += timedelta(minutes=chance.choices((0, 1, 5, 600), (40, 40, 19, 1))[0])
        yield moment, chance.choice(_PEOPLE), _small_talk(chance)
    moment += timedelta(days=1)
    for turn, text in enumerate(_ARGUMENT):
        yield moment + timedelta(minutes=2 * turn), _PEOPLE[turn % 2], text
    for stray in range(1, _STRAY_MESSAGES + 1):
        yield moment + timedelta(hours=9 * stray), chance.choice(_PEOPLE), _small_talk(chance)


def _small_talk(chance: random.Random) -> str:
    """Most texts differ, as real ones do, so that no cache can flatter the result."""
    text = chance.choice(_SMALL_TALK)
    return text if text.startswith("<") else f"{text} {chance.randrange(1_000_000)}"


def measure(export: Path) -> tuple[float, float, float]:
    """Wall seconds, processor seconds and peak megabytes of one run that finds the argument."""
    command = [str(Path(sys.executable).with_name("jurybox")), "transcript", str(export)]
    started = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    ) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status != 0 or not all(text in output for text in _ARGUMENT):
        raise SystemExit(f"jurybox did not print the argument:\n{output[-2000:]}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return seconds, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=MESSAGES)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        export = Path(folder, "chat.txt")
        write_export(export, options.messages)
        print(f"{options.messages:,} messages, {export.stat().st_size / 1e6:.1f} MB")
        runs = sorted(measure(export) for _ in range(options.runs))
    seconds, processor_seconds, megabytes = runs[len(runs) // 2]
    print(
        f"median of {len(runs)}: {seconds:.2f} s ({processor_seconds:.2f} s of processor time), "
        f"{megabytes:.0f} MB; targets: {TARGET_SECONDS:.0f} s, {TARGET_MEGABYTES} MB"
    )
    return int(seconds > TARGET_SECONDS or megabytes > TARGET_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
