"""The moderator's work: the positions, the issues, and fresh topics on them."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.arena.bout import SIDES, Topic
from bot.arena.match import WHOLE_QUESTION, Plan
from bot.arena.prompt_text import quote, read_line
from bot.llm import schema
from bot.llm.models import Question, UnreadableReplyError
from bot.transcript.argument import MAX_MOTION
from bot.words import likeness, words
from prompts.loader import render

DERIVED_ISSUES = 3
_MAX_ISSUE = 80
_SAME_TOPIC = 0.9
_MOST_RECALLED = 60


def framing_question(plan: Plan) -> Question[Plan]:
    """Ask for whichever of the positions and the issues the plan lacks."""
    derive = not all(plan.positions)
    positions = [f"position_{side}" for side in SIDES if derive]
    issues = [f"issue_{n}" for n in range(1, DERIVED_ISSUES + 1) if not plan.issues]

    def parse(reply: Mapping[str, Any]) -> Plan:
        suggested = [read_line(reply, name, MAX_MOTION) for name in positions]
        return framed(plan, suggested, [read_line(reply, name, _MAX_ISSUE) for name in issues])

    return Question(
        name="framing",
        instructions=render(
            "arena/framing", derive=derive, issues=len(issues), language=plan.language
        ),
        data=render("arena/dispute", **_dispute(plan)),
        schema=schema.record(**dict.fromkeys([*positions, *issues], schema.TEXT)),
        parse=parse,
        reply_tokens=500,
    )


def framed(plan: Plan, positions: Sequence[str] = (), issues: Sequence[str] = ()) -> Plan:
    """Fill the plan's gaps, by the plainest reading where the suggestions are no use."""
    if not all(plan.positions):
        if len({position.casefold() for position in positions if position}) < len(SIDES):
            positions = [
                render("arena/stand_in_position", side=side, motion=plan.motion) for side in SIDES
            ]
        first, second = (
            replace(debater, position=position)
            for debater, position in zip(plan.debaters, positions, strict=True)
        )
        plan = replace(plan, debaters=(first, second))
    distinct = {issue.casefold(): issue for issue in issues if words(issue)}
    return replace(plan, issues=plan.issues or tuple(distinct.values()) or (WHOLE_QUESTION,))


def issues_in_turn(issues: Sequence[str], start: int, number: int) -> list[str]:
    """Take issues in turn. An even list slips by one each lap, or one side would always open."""
    slip = len(issues) % 2 == 0
    return [
        issues[(n + slip * (n // len(issues))) % len(issues)] for n in range(start, start + number)
    ]


def topics_question(
    plan: Plan, issues: Sequence[str], used: Sequence[Topic]
) -> Question[list[str]]:
    """Ask for a topic on each issue, a field for each, since a model would miscount a list."""
    names = [f"topic_{n}" for n in range(1, len(issues) + 1)]

    def parse(reply: Mapping[str, Any]) -> list[str]:
        if not any(name in reply for name in names):
            raise UnreadableReplyError("the reply has no topics")
        return [read_line(reply, name, MAX_MOTION) for name in names]

    return Question(
        name="topics",
        instructions=render("arena/topics", number=len(issues), language=plan.language),
        data=render(
            "arena/topics_data",
            issues=list(map(quote, issues)),
            used=[quote(topic.question) for topic in used[-_MOST_RECALLED:]],
            **_dispute(plan),
        ),
        schema=schema.record(**dict.fromkeys(names, schema.TEXT)),
        parse=parse,
        reply_tokens=100 + 120 * len(issues),
    )


def fresh_topics(
    suggested: Sequence[str], issues: Sequence[str], used: Sequence[Topic]
) -> list[Topic]:
    """Return a topic for each issue, with a stock question for any that is missing or stale."""
    taken = [topic.question for topic in used]
    topics = []
    for question, issue in itertools.zip_longest(suggested, issues, fillvalue=""):
        if words(question) and all(likeness(question, old) < _SAME_TOPIC for old in taken):
            topics.append(Topic(question, issue))
        else:
            stock = (
                render("arena/stand_in_topic", issue=issue, attempt=attempt)
                for attempt in itertools.count()
            )
            topics.append(Topic(next(q for q in stock if q not in taken), issue, stand_in=True))
        taken.append(topics[-1].question)
    return topics


def _dispute(plan: Plan) -> dict[str, object]:
    return {"motion": quote(plan.motion), "positions": list(map(quote, plan.positions))}
