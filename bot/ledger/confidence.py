"""A constructive's confidence label, with the rule that gave it."""

from collections.abc import Mapping, Sequence

from bot.ledger.points import Point
from bot.ledger.result import ANCHOR, Label, PanelFigure, Response, at_least

_SPLIT_MARKS = 4
_SPLIT_STANDING = 3
_LANDED = 0.2  # the strength from which a rebuttal restarts the clock
_ROUNDS_TO_STAND = 2


def is_fragile(standing: PanelFigure) -> bool:
    anchors = at_least(standing.panel, ANCHOR)
    return any(at_least(changed, ANCHOR) != anchors for changed in standing.without.values())


def confidence(
    point: Point,
    marks: Mapping[str, PanelFigure],
    standing: PanelFigure,
    grounds: Sequence[Sequence[Response]],
    current_round: int,
) -> tuple[Label, str]:
    if splits := _splits(marks, standing):
        return Label.CONTENDED, " ".join(splits)
    if not at_least(standing.panel, ANCHOR):
        return Label.WEAK, f"Its standing is below {ANCHOR}, so it does not anchor its side."
    # Only a ground's first landing counts, or repeating an objection would hold a point back.
    landings = (
        min((r.point.round for r in rebuttals if at_least(r.strength.panel, _LANDED)), default=0)
        for rebuttals in grounds
    )
    since = max([point.round, *landings])
    if current_round >= since + _ROUNDS_TO_STAND:
        return Label.ESTABLISHED, f"It anchors, and no new attack has landed since round {since}."
    return Label.LEANING, (
        "It anchors and the judges agree, but it is not established before round "
        f"{since + _ROUNDS_TO_STAND}."
    )


def _splits(marks: Mapping[str, PanelFigure], standing: PanelFigure) -> list[str]:
    splits = [
        f"The judges differ by {figure.spread:g} on its {dimension}."
        for dimension, figure in marks.items()
        if at_least(figure.spread, _SPLIT_MARKS)
    ]
    if at_least(standing.spread, _SPLIT_STANDING):
        splits.append(f"The judges' standings differ by {standing.spread:.2f}.")
    if is_fragile(standing):
        splits.append("Dropping one judge would change whether it anchors.")
    return splits
