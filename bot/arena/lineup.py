"""Chooses the debaters' models, and a jury on which none of them sits."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import SettingsError
from bot.jury.standard import Standard
from bot.llm.identity import same_model, without_twins
from bot.llm.panel import Model, Panel
from bot.text import listing


class NoJuryLeftError(SettingsError):
    """Every juror is a debater's model. Each platform adds its own way to allow that."""


@dataclass(frozen=True)
class Lineup:
    debaters: tuple[Model, Model]
    panel: Panel
    excused: tuple[Model, ...] = ()  # jurors who stood down because they debate
    self_judging: bool = False
    standard: Standard | None = None
    language: str | None = None

    @property
    def judge(self) -> Model:
        return self.panel.judge or self.panel.cheapest_first[0]

    @property
    def neutral(self) -> Model:
        """For work that touches both sides: their model if they share one, else the judge."""
        return self.debaters[0] if self.debaters[0] == self.debaters[1] else self.judge


def choose_debater(panel: Panel, spares: Sequence[Model] = ()) -> Model:
    """The cheapest of the models that would cost the jury fewest seats."""

    def seats_lost(model: Model) -> int:
        return sum(same_model(model.name, juror.name) for juror in panel.jurors)

    candidates = Panel((*spares, *filter(None, [panel.judge]), *panel.jurors)).cheapest_first
    return min(candidates, key=lambda model: (model.toy, seats_lost(model)))


def make_lineup(
    panel: Panel,
    debaters: Sequence[Model],
    *,
    allow_self_judging: bool = False,
    standard: Standard | None = None,
    language: str | None = None,
) -> Lineup:
    """`debaters` is one model for both sides, or one for each."""
    pair = debaters[0], debaters[-1]
    left = without_twins(panel, [debater.name for debater in debaters])
    if left.jurors:
        excused = tuple(juror for juror in panel.jurors if juror not in left.jurors)
        return Lineup(pair, Panel(left.jurors, left.judge), excused, False, standard, language)
    if not allow_self_judging:
        names = list(dict.fromkeys(juror.name for juror in panel.jurors))
        raise NoJuryLeftError(
            f"No juror is left: {listing(names)} would both debate and judge, and a model tends "
            "to favour its own arguments. Another model is needed, as a debater or as a juror."
        )
    return Lineup(pair, panel, (), True, standard, language)
