"""Writes to the terminal: results on standard output, all else on standard error."""

import json
import sys

from bot.text import visible


def say(text: str) -> None:
    print(visible(text), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2, default=lambda time: time.isoformat()))
