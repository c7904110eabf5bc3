"""A ledger's figures in words, for the card, the terminal and the page alike."""

from collections.abc import Mapping
from typing import TypeAlias

from bot.ledger.grounds import Owed
from bot.ledger.points import Side, other
from bot.ledger.result import ANCHOR, Constructive, LedgerOutcome, LedgerResult, Why
from bot.ledger.verdict import Absent, Filing
from bot.llm.failures import cause_words
from bot.llm.models import Cause
from bot.text import count, listing, one_line
from bot.views.names import Names, excused_words, short_name

SideNames: TypeAlias = Mapping[Side, str]
PLAIN_SIDES: SideNames = {"A": "Side A", "B": "Side B"}


def side_names(filing: Filing, names: Names) -> SideNames:
    """Name the sides, each so that it takes a singular verb."""
    return {
        side: listing([names.of(n) for n in speakers]) + "'s side" * (len(speakers) > 1)
        for side, speakers in filing.sides.items()
    }


def headline(result: LedgerResult, sides: SideNames) -> str:
    if result.winner:
        return f"{sides[result.winner]} wins on points"
    if result.outcome is LedgerOutcome.UNESTABLISHED:
        return "Unestablished: neither side made its case"
    return "Unresolved on points"


def why_words(result: LedgerResult, sides: SideNames) -> str:
    """Give the arithmetic behind the outcome."""
    if result.why is Why.NO_ANCHOR:
        return f"Neither side has a point that stands at {ANCHOR} or more out of 10."
    if result.why is Why.ONE_JUDGE:
        return "One judge alone can name no side: there is no panel to test the lead against."
    assert result.leader or result.why is Why.LEVEL
    if result.leader is None:
        return "The totals are level."
    lead = f"{sides[result.leader]} leads by {abs(result.margin):.2f}"
    if result.why is Why.LEADER_UNANCHORED:
        return f"{lead}, but has no point that stands at {ANCHOR} or more."
    if result.why is Why.DECISIVE:
        return f"{lead}, and dropping any one judge moves that by {result.swing:.2f} at most."
    pivots = " or ".join(map(short_name, result.lead_rests_on))
    if result.why is Why.LEAD_FLIPS:
        return f"{lead}, but would not lead without {pivots}."
    flips = f" Without {pivots} the lead is gone." if pivots else ""
    return f"{lead}, but dropping one judge moves the margin by {result.swing:.2f}.{flips}"


def total_words(result: LedgerResult, side: Side, sides: SideNames) -> str:
    held = result.sides[side]
    return (
        f"{sides[side]}: {held.total:.2f} from {count(held.count, 'point')} · "
        f"average {held.average:.2f} · {count(held.anchors, 'anchor')}"
    )


def average_words(result: LedgerResult, sides: SideNames) -> str | None:
    if not (result.leader and result.average_disagrees):
        return None
    return (
        f"Total and average disagree: {sides[result.leader]} made more points, and "
        f"{sides[other(result.leader)]} made stronger ones."
    )


def attack_words(constructive: Constructive) -> str:
    if not constructive.grounds:
        return "no rebuttals"
    rebuttals, grounds = len(constructive.rebuttals), len(constructive.grounds)
    return f"{count(rebuttals, 'rebuttal')}, {count(grounds, 'ground')}"


def owed_words(owed: Owed, sides: SideNames) -> str:
    attacked = one_line(owed.constructive.id, 40)
    if owed.ground is None:
        return f"{sides[owed.side]} owes a rebuttal of {attacked}"
    attack = f"{one_line(owed.target.id, 40)} ({one_line(owed.ground.name, 60)})"
    return f"{sides[owed.side]} owes a defense of {attacked} against {attack}"


def absent_words(absent: Absent) -> str:
    judge = short_name(absent.judge)
    if absent.failure is None:
        return excused_words(absent.judge, absent.shares_model_with or "")
    if absent.failure.cause is Cause.UNREADABLE:
        return f"{judge} was dropped: its scores were still malformed when asked again."
    return f"{judge} was dropped: {cause_words(absent.failure)}."
