"""A whole ledger as text: every point, with its attacks and their defenses beneath it."""

from collections.abc import Iterator
from dataclasses import replace

from bot.chat.view import Card, Section
from bot.ledger.points import SIDES, Point
from bot.ledger.result import Constructive, LedgerResult
from bot.text import count, one_line
from bot.views.deep import outcome_card, standing_words
from bot.views.deep_words import PLAIN_SIDES, owed_words


def ledger_card(result: LedgerResult) -> Card:
    sections = [
        Section(
            PLAIN_SIDES[side],
            tuple(
                line
                for held in result.constructives.values()
                if held.point.side == side
                for line in _lines(held, result)
            ),
        )
        for side in SIDES
    ]
    sections.append(Section("Still owed", tuple(owed_words(o, PLAIN_SIDES) for o in result.owed)))
    return replace(
        outcome_card(result, PLAIN_SIDES),
        sections=tuple(section for section in sections if section.lines),
        footer=f"Round {result.ledger.round} · {count(len(result.judges), 'judge')}",
    )


def _lines(held: Constructive, result: LedgerResult) -> Iterator[str]:
    def line(point: Point, figures: str) -> str:
        claim = f": {point.claim}" if point.claim else ""
        return one_line(f"{point.id} · {figures}{claim}", 300)

    def strength(point: Point) -> str:
        return f"strength {result.responses[point.id].strength.panel:.0%}"

    yield line(held.point, standing_words(held))
    each = ", ".join(f"{standing:.2f}" for standing in held.standing.by_judge.values())
    yield f"  By judge: {each}. {held.reason}"
    for rebuttal in held.rebuttals:
        yield "  " + line(rebuttal, f"attacks as “{rebuttal.ground}” · {strength(rebuttal)}")
        for defense in held.defenses:
            if defense.target == rebuttal.id:
                yield "    " + line(defense, f"defends · {strength(defense)}")
