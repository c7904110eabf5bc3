"""What makes a ledger malformed, in words that serve a model's repair and a user's error alike."""

import json
from collections.abc import Mapping
from typing import Any

from bot.ledger.points import DIMENSIONS, TARGET_KIND, TOP_SCORE, Kind, Point
from bot.text import one_line


def shown(value: object) -> str:
    return one_line(json.dumps(value, ensure_ascii=False), 60)


def link_faults(point: Point, points: Mapping[str, Point]) -> list[str]:
    """List what is wrong with a point's target, which must be among `points`."""
    if point.kind is Kind.CONSTRUCTIVE:
        return ["a constructive has no target"] if point.target else []
    wanted = f"a {point.kind} must target a {TARGET_KIND[point.kind]} of the other side"
    target = points.get(point.target or "")
    faults = []
    if not point.target:
        faults.append(f"it has no target; {wanted}")
    elif target is None:
        faults.append(f"its target {shown(point.target)} does not exist")
    elif target.kind is not TARGET_KIND[point.kind] or target.side == point.side:
        actual = f"a {target.kind} of side {target.side}"
        faults.append(f"its target {shown(point.target)} is {actual}; {wanted}")
    if point.kind is Kind.REBUTTAL and not point.ground:
        faults.append("a rebuttal needs a ground, a short name for the defect that it finds")
    return faults


def mark_faults(kind: Kind, marks: Mapping[str, Any]) -> list[str]:
    faults = []
    for dimension in DIMENSIONS[kind]:
        mark = marks.get(dimension)
        if mark is None:
            faults.append(f"the score for {dimension} is missing")
        elif type(mark) not in (int, float) or not 0 <= mark <= TOP_SCORE:
            faults.append(f"{dimension} is {shown(mark)}, not a number from 0 to {TOP_SCORE}")
    return faults
