"""What `--deep`, `--standard` and `--debater-models` add to `jurybox judge`."""

from dataclasses import dataclass, replace

from adapters.cli.output import say
from adapters.cli.terminal import print_card
from adapters.settings import Settings
from adapters.standards import load_standards
from bot.errors import InputError, UserError
from bot.jury.standard import Standard, find_standard
from bot.ledger.scorer import Scorer, named_as_models, new_filing, recuse
from bot.ledger.verdict import DeepVerdict, Filing
from bot.records.case import Case, Verdict
from bot.services.cases import Court
from bot.services.deep import deepen_case
from bot.transcript.argument import Argument
from bot.views.deep import deep_card, deep_estimate_words
from bot.views.deep_words import absent_words


@dataclass(frozen=True)
class Depth:
    deep: bool
    standards: tuple[Standard, ...]  # the quick verdict is under the first
    debater_models: tuple[str, ...]


def read_depth(
    settings: Settings, standard: str | None, debater_models: str | None, *, deep: bool
) -> Depth:
    known = load_standards(settings.home)
    typed = _items(standard) or [settings.standard]
    standards = tuple(dict.fromkeys(find_standard(known, name) for name in typed))
    if len(standards) > 2:
        raise InputError(f"--standard takes one standard or two to compare, not {len(standards)}.")
    return Depth(deep or len(standards) == 2, standards, _items(debater_models))


def _items(typed: str | None) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, (typed or "").split(","))))


def seat(court: Court, depth: Depth, preview: Argument) -> tuple[Court, Scorer]:
    """A model that debated neither votes nor scores."""
    panel, refused = recuse(court.panel, [*depth.debater_models, *named_as_models(preview.record)])
    for absent in refused:
        say(absent_words(absent))
    scorer = Scorer(court.models, panel, depth.standards, court.language, refused)
    return replace(court, panel=panel, standard=depth.standards[0]), scorer


async def announce(scorer: Scorer, argument: Argument) -> None:
    """Refuses what can be refused before any model is paid, and says what the rest will cost."""
    filing = Filing({"A": (1,), "B": (2,)})  # stands in for sides that a model has yet to find
    if argument.sides:
        filing = new_filing(argument.sides)
    await scorer.check_fit(argument.transcript, filing)
    say(deep_estimate_words(scorer.estimate(argument.transcript, filing)))


async def deepen(court: Court, scorer: Scorer, case: Case) -> DeepVerdict | UserError:
    """A failure is returned, since the quick verdict beside it is still worth printing."""
    grouping = await court.store.grouping(case.id)
    assert grouping is not None, "the group stage comes first"
    try:
        filing = new_filing(grouping.sides)
        return await deepen_case(court.store, case.id, scorer, case.argument.transcript, filing)
    except UserError as error:
        return error


def print_deep(deep: DeepVerdict, case: Case, verdict: Verdict) -> None:
    print("\nDeep verdict")
    print_card(deep_card(deep, case.argument, verdict.tally))
