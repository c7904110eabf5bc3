"""Checks a clerk's reply against the transcript, and gives the sound points permanent ids."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, TypeVar

import regex

from bot.jury.ballot import read_prose
from bot.ledger.faults import link_faults, shown
from bot.ledger.points import SIDES, Attack, Category, Evidence, Kind, Point, Quotation, Side
from bot.ledger.prompt_text import find_quotation
from bot.ledger.verdict import Filing
from bot.llm import schema
from bot.llm.models import UnreadableReplyError
from bot.text import one_line
from bot.transcript.transcript import Transcript

E = TypeVar("E", bound=StrEnum)

_ID_LETTERS = {Kind.CONSTRUCTIVE: "", Kind.REBUTTAL: "R", Kind.DEFENSE: "D"}
_MAX_QUOTATION = 300
_MAX_GROUND = 40
_MAX_ITEMS = 6


@dataclass(frozen=True)
class Draft:
    reply: Mapping[str, Any]
    question: str
    points: tuple[Point, ...]  # the new ones that can stand, without whatever was faulty in them
    faults: tuple[str, ...]
    struck: int


def read_draft(reply: Mapping[str, Any], transcript: Transcript, filing: Filing) -> Draft:
    """Read a clerk's reply into new points for `filing`, and list what is wrong with it."""
    if not isinstance(reply.get("points"), list):
        raise UnreadableReplyError("the reply has no list of points")
    on_file = {point.id: point for point in filing.points}
    items = [item if isinstance(item, dict) else {} for item in reply["points"]]
    items = [item for item in items if not _is_on_file(item, on_file, filing.messages)]
    faults: list[str] = []
    drafted: dict[str, Point] = {}
    for place, item in enumerate(items, 1):
        id_ = _name(item.get("id")) or f"number {place}"
        own: list[str] = []
        if id_ in drafted or id_ in on_file:
            own.append("another point has this id")
        elif point := _Reader(transcript, filing, own).point(id_, item):
            drafted[id_] = point
        faults += [f"{id_}: {fault}" for fault in own]

    standing = dict(on_file)
    for kind in Kind:  # a point falls with its target, so targets are settled first
        for point in (point for point in drafted.values() if point.kind is kind):
            if not link_faults(point, standing):
                standing[point.id] = point
            faults += [f"{point.id}: {fault}" for fault in link_faults(point, on_file | drafted)]
    points = _numbered([point for point in drafted.values() if point.id in standing], filing.points)
    question = read_prose(reply.get("question"), transcript.speakers)
    return Draft(reply, question, points, tuple(faults), len(items) - len(points))


def _is_on_file(item: Mapping[str, Any], on_file: Mapping[str, Point], read: int) -> bool:
    cited = map(schema.read_number, schema.read_list(item.get("messages")))
    return _name(item.get("id")) in on_file and all(n is None or n <= read for n in cited)


def _name(value: object) -> str:
    return one_line(str(value), _MAX_GROUND) if isinstance(value, str | int) else ""


def _member(choices: type[E], value: object) -> E | None:
    return next((choice for choice in choices if choice == _name(value).lower()), None)


def _numbered(points: Sequence[Point], earlier: Sequence[Point]) -> tuple[Point, ...]:
    filed = Counter((point.side, point.kind) for point in earlier)
    ids: dict[str | None, str] = {}
    for point in points:
        filed[point.side, point.kind] += 1
        ids[point.id] = f"{point.side}-{_ID_LETTERS[point.kind]}{filed[point.side, point.kind]}"
    return tuple(replace(p, id=ids[p.id], target=ids.get(p.target, p.target)) for p in points)


@dataclass(frozen=True)
class _Reader:
    """Reads one point, and adds what is wrong with it to `faults`."""

    transcript: Transcript
    filing: Filing
    faults: list[str]

    def point(self, id_: str, item: Mapping[str, Any]) -> Point | None:
        side = next((side for side in SIDES if side == _name(item.get("side")).upper()), None)
        kind, claim = _member(Kind, item.get("kind")), self._prose(item.get("claim"))
        if not (side and kind and claim):
            self.faults.append(f"it needs a side (A or B), a kind ({', '.join(Kind)}) and a claim")
            return None
        cited = [
            n for value in schema.read_list(item.get("messages")) if (n := self._own(value, side))
        ]
        quotations = self._quotations(item.get("quotations"), side)
        messages = sorted({*cited, *(quotation.message for quotation in quotations)})
        if not quotations:
            self.faults.append("it needs a quotation from a message of its own side")
            return None
        if messages[-1] <= self.filing.messages:
            self.faults.append(f"a new point must cite a message after {self.filing.messages}")
            return None
        point = Point(
            id_,
            side,
            kind,
            self.filing.round,
            target=None if kind is Kind.CONSTRUCTIVE else _name(item.get("target")) or None,
            claim=claim,
            evidence=self._evidence(item.get("evidence")),
            warrant=self._prose(item.get("warrant")),
            impact=self._prose(item.get("impact")),
            messages=tuple(messages),
            quotations=quotations,
        )
        return self._as_attack(point, item) if kind is Kind.REBUTTAL else point

    def _as_attack(self, point: Point, item: Mapping[str, Any]) -> Point:
        attack = _member(Attack, item.get("attack"))
        if attack is None:
            self.faults.append(f"a rebuttal's attack must be one of {', '.join(Attack)}")
        # "Small sample" and "small-sample" must not count as two attacks.
        words = regex.findall(r"[^\W_]+", _name(item.get("ground")).casefold())
        return replace(point, attack=attack, ground="-".join(words) or None)

    def _prose(self, value: object) -> str:
        return read_prose(value, self.transcript.speakers)

    def _own(self, value: object, side: Side) -> int | None:
        number = schema.read_number(value)
        if not number or number > len(self.transcript.lines):
            self.faults.append(f"there is no message {shown(value)}")
        elif self.transcript.lines[number - 1].speaker not in self.filing.sides[side]:
            self.faults.append(f"message {number} is not by side {side}")
        else:
            return number
        return None

    def _quotations(self, value: object, side: Side) -> tuple[Quotation, ...]:
        quotations = []
        for item in schema.read_records(value)[:_MAX_ITEMS]:
            if number := self._own(item.get("message"), side):
                message = self.transcript.quote(self.transcript.lines[number - 1].text)
                text = item.get("text")
                if isinstance(text, str) and (words := find_quotation(text, message)):
                    quotations.append(Quotation(number, one_line(words, _MAX_QUOTATION)))
                else:
                    self.faults.append(f"message {number} does not have the words {shown(text)}")
        return tuple(dict.fromkeys(quotations))

    def _evidence(self, value: object) -> tuple[Evidence, ...]:
        return tuple(
            Evidence(_member(Category, item.get("category")) or Category.OTHER, text)
            for item in schema.read_records(value)[:_MAX_ITEMS]
            if (text := self._prose(item.get("text")))
        )
