"""Reads a ledger that a user wrote, and names everything that is wrong with it."""

import json
from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, TypeVar

from bot.errors import InputError
from bot.ledger.faults import link_faults, mark_faults, shown
from bot.ledger.points import (
    DIMENSIONS,
    SIDES,
    Attack,
    Category,
    Evidence,
    Kind,
    Ledger,
    Point,
    Score,
    Scores,
)
from bot.text import count, visible

E = TypeVar("E", bound=StrEnum)

VERSION = 1
_FAULTS_SHOWN = 10
_LAST_ROUND = 1_000_000


class _FaultError(Exception):
    pass


def read_ledger(data: bytes) -> Ledger:
    """Read a ledger from JSON, or raise InputError with its faults."""
    document = _document(data)
    faults: list[str] = []
    points = _points(document["points"], faults)
    latest = max((point.round for point in points.values()), default=1)
    current = document.get("round", latest)
    if not _is_round(current):
        faults.append(f"The ledger's round is {shown(current)}, not a whole number from 1.")
    elif current < latest:
        faults.append(f"The ledger is in round {current}, but it has a point of round {latest}.")
    _refuse(faults)  # links and scores would only echo a point that could not be read
    for point in points.values():
        faults += [f"Point {shown(point.id)}: {fault}." for fault in link_faults(point, points)]
    scores = {j: _scores(j, given, points, faults) for j, given in document["scores"].items()}
    _refuse(faults)
    return Ledger(current, tuple(points.values()), scores)


def _refuse(faults: list[str]) -> None:
    if faults:
        more = len(faults) - _FAULTS_SHOWN
        lines = faults[:_FAULTS_SHOWN] + [f"And {more:,} more."] * (more > 0)
        heading = f"This ledger has {count(len(faults), 'fault')} to fix:"
        raise InputError("\n  ".join([heading, *lines]))


def _document(data: bytes) -> dict[str, Any]:
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"A ledger is JSON, and this is not: {error.msg} ({where}).") from None
    except (ValueError, RecursionError):
        raise InputError("A ledger is JSON text in UTF-8, and this cannot be read so.") from None
    if not isinstance(document, dict):
        raise InputError('A ledger is one JSON object, with "points" and "scores".')
    if (version := document.get("version", VERSION)) != VERSION:
        raise InputError(
            f"This ledger has format version {shown(version)}, and this jurybox reads version "
            f"{VERSION}. Upgrade jurybox."
        )
    if not isinstance(document.get("points"), list):
        raise InputError('A ledger needs "points": a list, with an object for each point.')
    if not isinstance(document.get("scores"), dict) or not document["scores"]:
        raise InputError('A ledger needs "scores": an object with at least one judge\'s scores.')
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise InputError(f"This ledger has {shown(key)} twice in one object. Keep one.")
    return dict(pairs)


def _points(items: list[Any], faults: list[str]) -> dict[str, Point]:
    points: dict[str, Point] = {}
    for place, item in enumerate(items, 1):
        id_ = item.get("id") if isinstance(item, dict) else None
        if not isinstance(id_, str) or not visible(id_).strip():
            faults.append(f'Point {place} must be an object with an "id" in text, as in "A-1".')
        elif id_ in points:
            faults.append(f"Two points have the id {shown(id_)}.")
        else:
            try:
                points[id_] = _point(item)
            except _FaultError as fault:
                faults.append(f"Point {shown(id_)}: {fault}.")
    return points


def _point(item: Mapping[str, Any]) -> Point:
    if item.get("side") not in SIDES:
        raise _FaultError(f'its side is {shown(item.get("side"))}, not "A" or "B"')
    if not _is_round(item.get("round", 1)):
        raise _FaultError(f"its round is {shown(item['round'])}, not a whole number from 1")
    return Point(
        item["id"],
        item["side"],
        _choice(item, "kind", Kind),
        item.get("round", 1),
        target=_text(item, "target") or None,
        ground=_text(item, "ground").strip() or None,
        attack=_choice(item, "attack", Attack) if item.get("attack") else None,
        claim=_text(item, "claim"),
        evidence=_evidence(item.get("evidence") or []),
        warrant=_text(item, "warrant"),
        impact=_text(item, "impact"),
    )


def _is_round(value: object) -> bool:
    return type(value) is int and 1 <= value <= _LAST_ROUND


def _text(item: Mapping[str, Any], name: str) -> str:
    value = item.get(name)
    if not isinstance(value, str | None):
        raise _FaultError(f"its {name} is {shown(value)}, which is not text")
    return value or ""


def _choice(item: Mapping[str, Any], name: str, choices: type[E]) -> E:
    try:
        return choices(str(item.get(name)).lower())
    except ValueError:
        allowed = ", ".join(choices)
        raise _FaultError(f"its {name} is {shown(item.get(name))}, not one of {allowed}") from None


def _evidence(value: object) -> tuple[Evidence, ...]:
    given: list[Any] = value if isinstance(value, list) else [value]
    items: list[Any] = [
        {"category": "other", "text": one} if isinstance(one, str) else one for one in given
    ]
    if not all(isinstance(item, dict) for item in items):
        raise _FaultError('its evidence must be text, or objects with "category" and "text"')
    return tuple(Evidence(_choice(i, "category", Category), _text(i, "text")) for i in items)


def _scores(judge: str, given: object, points: Mapping[str, Point], faults: list[str]) -> Scores:
    who = f"Judge {shown(judge)}"
    if not isinstance(given, dict):
        faults.append(f"{who} must have an object of scores, by point id.")
        return {}
    faults += [f"{who} scores {shown(i)}, which is not a point." for i in given if i not in points]
    scores = {}
    for id_, point in points.items():
        if found := _score_faults(point.kind, given.get(id_)):
            faults += [f"{who}, point {shown(id_)}: {fault}." for fault in found]
        else:
            marks = {dimension: given[id_][dimension] for dimension in DIMENSIONS[point.kind]}
            scores[id_] = Score(marks, given[id_].get("note") or "")
    return scores


def _score_faults(kind: Kind, score: object) -> list[str]:
    dimensions = ", ".join(DIMENSIONS[kind])
    if not isinstance(score, dict):
        return [f"the score is missing; it is an object with {dimensions}"]
    faults = mark_faults(kind, score) + [
        f"a {kind} is scored on {dimensions}, not on {shown(name)}"
        for name in score
        if name not in (*DIMENSIONS[kind], "note")
    ]
    return faults + ["the note is not text"] * (not isinstance(score.get("note"), str | None))
