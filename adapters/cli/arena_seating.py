"""Seats the debaters and their jury for the terminal's commands."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from adapters.cli.arena_options import SELF_JUDGING
from adapters.cli.runs import hush_failures, say_failure
from adapters.cli.source import say
from adapters.settings import Settings, load_settings
from adapters.standards import load_standards
from bot.arena.bench import Bench, NoJuryLeftError, choose_debater, seat_bench
from bot.errors import SettingsError
from bot.jury.models import Models
from bot.jury.panel import Model
from bot.jury.standard import Standard, find_standard
from bot.jury.tally import Tally


@dataclass(frozen=True)
class Casting:
    model: str | None
    jurors: str | None
    judge: str | None
    standard: str | None
    language: str | None
    allow_self_judging: bool


@dataclass(frozen=True)
class Stage:
    models: Models
    bench: Bench
    cast: dict[str, Model]  # every model, by the name it was asked for under and by its own


def named_standard(settings: Settings, typed: str | None) -> Standard:
    return find_standard(load_standards(settings.home), typed or settings.standard)


@asynccontextmanager
async def open_stage(
    settings: Settings,
    debaters: Sequence[str],
    others: Sequence[str],
    standard: Standard | None,
    allow_self_judging: bool,
) -> AsyncIterator[Stage]:
    """An empty name among `debaters` is chosen for the caller."""
    from adapters.models.seating import open_models

    hush_failures()
    named = list(filter(None, (*debaters, *others)))
    async with open_models(settings, say, toy_fallback=True, others=named) as seating:
        panel = seating.panel
        given = [seating.others[name] for name in debaters if name]
        default = given[0] if given else choose_debater(panel, seating.appeal_jurors)
        try:
            bench = seat_bench(
                panel,
                [seating.others.get(name, default) for name in debaters],
                allow_self_judging=allow_self_judging,
                standard=standard,
                language=settings.language,
            )
        except NoJuryLeftError as error:
            advice = f"Name one with --model or --jurors, or go ahead anyway with {SELF_JUDGING}."
            raise SettingsError(f"{error} {advice}") from None
        seated = (*seating.others.values(), *panel.jurors, *bench.debaters, bench.judge)
        yield Stage(seating.models, bench, seating.others | {m.name: m for m in seated})


@asynccontextmanager
async def open_short_debate(casting: Casting) -> AsyncIterator[Stage]:
    settings = load_settings(jurors=casting.jurors, judge=casting.judge, language=casting.language)
    standard = named_standard(settings, casting.standard)
    debaters, allowed = [casting.model or ""], casting.allow_self_judging
    async with open_stage(settings, debaters, (), standard, allowed) as stage:
        yield stage


def say_jurors_failures(tally: Tally) -> None:
    for juror in tally.jurors:
        say_failure(juror.model, juror.failure)
