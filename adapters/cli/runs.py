"""What the commands that make many calls have in common."""

import logging
import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from adapters.cli.output import print_json, say
from adapters.journal import Journal, open_journal
from bot.errors import InputError, UserError
from bot.llm.estimate import Estimate
from bot.llm.models import Failure
from bot.views.costs import cap_words, estimate_words

EXIT_MISTRIAL = 3


def check_cap(max_usd: float | None) -> None:
    if not math.isfinite(max_usd or 0):
        raise InputError("--max-usd takes an amount in dollars, such as 0.50.")


def estimate_line(
    estimate: Estimate, max_usd: float | None, spent_usd: float = 0, bound: str = "about"
) -> str:
    words = estimate_words(estimate, bound)
    return words if max_usd is None else f"{words} {cap_words(max_usd, spent_usd, estimate)}"


def announce(
    words: str, estimate: Estimate, max_usd: float | None, *, only: bool, as_json: bool
) -> None:
    """Say what a run will cost: as the command's result if that is the `only` thing asked for."""
    if not only:
        say(words)
        return
    fields = {
        "calls": estimate.calls,
        "cost_usd": estimate.usd,
        "unpriced": sorted(estimate.unpriced),
        "seconds": estimate.seconds or None,
    }
    print_json({"version": 1, "estimate": fields, "max_usd": max_usd}) if as_json else print(words)


@contextmanager
def locked_journal(path: Path, advice: str) -> Iterator[Journal]:
    with ExitStack() as stack:
        try:
            journal = stack.enter_context(open_journal(path))
        except OSError as error:
            raise UserError(f"Cannot write in {path.parent}: {error.strerror}. {advice}") from None
        yield journal


def hush_failures() -> None:
    """Keep models' failures out of the log, since the results name them."""
    logging.getLogger("adapters").addHandler(logging.NullHandler())


def say_failure(model: str, failure: Failure | None) -> None:
    if failure and failure.detail:
        say(f"{model}: {failure.detail}")
