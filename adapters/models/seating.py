"""Seats the panel: the operator's, else cheap hosted models, else the embedded one."""

import gc
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from adapters.models.catalogue import SEATS, default_appeal_jurors, default_jurors, describe
from adapters.models.client import LiteLLMModels
from adapters.models.embedded.download import DownloadError, fetch
from adapters.models.embedded.server import EmbeddedModel
from adapters.models.embedded.specs import SMALL, SPECS, TINY, Spec
from adapters.models.library import warm_up
from adapters.settings import Settings
from bot.errors import SettingsError
from bot.jury.panel import Model, Panel
from bot.text import count

_GET_A_KEY = "Set OPENROUTER_API_KEY, or another provider's key, to seat a real jury."


@dataclass(frozen=True)
class Seating:
    models: LiteLLMModels
    panel: Panel
    appeal_jurors: tuple[Model, ...]
    panels: dict[str, Panel]
    others: dict[str, Model]  # by the name that each was asked for under


@asynccontextmanager
async def open_models(
    settings: Settings,
    say: Callable[[str], None],
    *,
    toy_fallback: bool,
    others: Iterable[str] = (),
) -> AsyncIterator[Seating]:
    """The panel and any `others`, ready to be asked."""
    seating = seat_panel(settings, say, toy_fallback=toy_fallback, others=others)
    await warm_up()
    gc.freeze()  # a full collection over litellm's objects would stall a verdict
    gc.set_threshold(20_000)  # the default, 700, is costly under load
    try:
        yield seating
    finally:
        await seating.models.close()


def seat_panel(
    settings: Settings,
    say: Callable[[str], None],
    *,
    toy_fallback: bool,
    others: Iterable[str] = (),
) -> Seating:
    """Downloads any embedded model. `toy_fallback` lets local/tiny stand in for local/small."""
    embedded: dict[str, EmbeddedModel] = {}
    seated: dict[str, Model] = {}

    def seat(name: str) -> Model:
        if name not in seated and name.startswith("local/"):
            model = _fetch_embedded(name, say, toy_fallback)
            spec = embedded.setdefault(model.spec.name, model).spec
            seated[name] = Model(spec.name, spec.maker, "jurybox's own computer", 0.0, spec.toy)
        return seated.get(name) or describe(name)

    jurors = [seat(name) for name in settings.jurors] or _found_jurors(say) or [seat(SMALL.name)]
    judge = seat(settings.judge) if settings.judge else None
    appeal = [seat(name) for name in appeal_juror_names(settings)]
    reserves = tuple(map(seat, settings.reserve_jurors))
    panels = {
        name: Panel(tuple(map(seat, names)), judge, reserves)
        for name, names in settings.panels.items()
    }
    named = {name: seat(name) for name in others}
    models = LiteLLMModels(
        timeout=settings.timeout,
        max_tokens=settings.max_tokens,
        embedded=embedded,
        at_once=settings.provider_concurrency,
    )
    return Seating(models, Panel(tuple(jurors), judge, reserves), tuple(appeal), panels, named)


def appeal_juror_names(settings: Settings) -> list[str]:
    """An operator who names the jurors gets no appeal jurors that they did not name too."""
    if settings.appeal_jurors or settings.jurors:
        return settings.appeal_jurors
    return [model.name for model in default_appeal_jurors()]


def short_panel_advice(seated: int) -> str:
    return (
        f"Your keys give only {count(seated, 'cheap juror')}. For {SEATS}, add another "
        "provider's key, or name dearer models in JURYBOX_JURORS."
    )


def _found_jurors(say: Callable[[str], None]) -> list[Model]:
    jurors = default_jurors()
    if not jurors:
        say(f"No provider key found, so the embedded model sits alone. {_GET_A_KEY}")
    elif len(jurors) < SEATS:
        say(short_panel_advice(len(jurors)))
    return jurors


def _fetch_embedded(name: str, say: Callable[[str], None], toy_fallback: bool) -> EmbeddedModel:
    spec: Spec | None = SPECS.get(name)
    if spec is None:
        raise SettingsError(f"Unknown model “{name}”. The embedded ones are {' and '.join(SPECS)}.")
    try:
        return EmbeddedModel(spec, fetch(spec, say))
    except DownloadError as error:
        if spec is SMALL and toy_fallback:
            say(f"{error} Using {TINY.name}, which shows how a verdict looks but cannot judge.")
            return _fetch_embedded(TINY.name, say, toy_fallback)
        toy = (
            f" To try the bot with a toy, set JURYBOX_JURORS={TINY.name}." if spec is SMALL else ""
        )
        raise SettingsError(f"{error} {_GET_A_KEY}{toy}") from error
