"""Lays out what attacks what: a row for each ground, so that it grows only downwards."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.ledger.points import Point, Side
from bot.ledger.result import Constructive, LedgerResult
from bot.text import one_line

_ROW = 46
_GAP = 10


@dataclass(frozen=True)
class Node:
    column: int  # 0 for a constructive, 1 for a ground, 2 for its defenses
    y: int
    label: str
    caption: str
    point: Point | None = None  # None where an answer is owed
    aims_at: int | None = None  # the y of its target, one column to the left
    weight: float = 0  # from 0 to 1


@dataclass
class AttackMap:
    nodes: list[Node] = field(default_factory=list)
    height: int = 0


def attack_map(result: LedgerResult, side: Side) -> AttackMap:
    drawing = AttackMap()
    for held in result.constructives.values():
        if held.point.side == side:
            drawing.nodes += _nodes(result, held, drawing.height)
            drawing.height += _ROW * max(1, len(held.grounds)) + _GAP
    return drawing


def strongest_first(result: LedgerResult, points: Sequence[Point]) -> list[Point]:
    return sorted(points, key=lambda point: -result.responses[point.id].effect.panel)


def _nodes(result: LedgerResult, held: Constructive, top: int) -> list[Node]:
    owed = {owed.target.id for owed in result.owed}
    nodes = [Node(0, top, _label([held.point]), f"stands at {held.standing.panel:.2f}", held.point)]
    if held.point.id in owed:
        nodes.append(Node(1, top, "", "no rebuttal"))
    for row, scored in enumerate(held.grounds):
        y, damage, repair = top + row * _ROW, scored.damage.panel, scored.repair.panel
        attacks = strongest_first(result, scored.ground.rebuttals)
        nodes.append(Node(1, y, _label(attacks), f"damage {damage:.0%}", attacks[0], top, damage))
        if answers := strongest_first(result, scored.ground.defenses):
            nodes.append(Node(2, y, _label(answers), f"repair {repair:.0%}", answers[0], y, repair))
        elif scored.ground.rebuttals[0].id in owed:
            nodes.append(Node(2, y, "", "no defense"))
    return nodes


def _label(points: Sequence[Point]) -> str:
    more = f" +{len(points) - 1}" if points[1:] else ""
    return one_line(points[0].id, 12 - len(more)) + more
