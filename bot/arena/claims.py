"""Each side's best argument on an issue, as a tree of claims."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bot.arena.bout import Bout, MatchDebate, other
from bot.arena.match import Plan
from bot.arena.prompt_text import quote, read_line, recounted
from bot.llm import schema
from bot.llm.models import Question, UnreadableReplyError
from bot.text import one_line
from prompts.loader import render

Role = Literal["claim", "reason", "support", "objection", "reply", "opening"]
_FIELDS = ("claim", "reason_1", "support_1", "reason_2", "support_2", "objection", "reply")


@dataclass(frozen=True)
class Claim:
    role: Role
    text: str
    children: tuple["Claim", ...] = ()


@dataclass(frozen=True)
class BestArgument:
    issue: str
    side: int
    debate: int
    topic: int  # its number within the debate
    tree: Claim


def best_arguments(debates: Sequence[MatchDebate]) -> list[BestArgument]:
    """Find where each side won most votes on each issue, the latest among equals.

    Until a model has drawn the tree, it is just the side's opening speech.
    """
    best: dict[tuple[str, int], tuple[int, BestArgument]] = {}
    for debate in debates:
        for number, bout in enumerate(debate.topics, 1):
            if bout.failure or not bout.tally:
                continue
            for speech in sorted(bout.speeches[:2], key=lambda speech: speech.side):
                issue, side = bout.topic.issue, speech.side
                margin = bout.tally.counts[side] - bout.tally.counts[other(side)]
                if (issue, side) not in best or margin >= best[issue, side][0]:
                    tree = Claim("opening", one_line(speech.text, 400))
                    argument = BestArgument(issue, side, debate.number, number, tree)
                    best[issue, side] = margin, argument
    return [argument for _, argument in best.values()]


def tree_question(plan: Plan, side: int, bout: Bout) -> Question[Claim]:
    return Question(
        name="claim_tree",
        instructions=render("arena/claim_tree", language=plan.language),
        data=render(
            "arena/claim_tree_data",
            position=quote(plan.positions[side - 1]),
            issue=quote(bout.topic.issue),
            bouts=recounted(side, [bout], 16_000),
        ),
        schema=schema.record(**dict.fromkeys(_FIELDS, schema.TEXT)),
        parse=_read_tree,
        reply_tokens=700,
    )


def _read_tree(reply: Mapping[str, Any]) -> Claim:
    def node(role: Role, name: str, *children: Claim) -> tuple[Claim, ...]:
        text = read_line(reply, name)
        return (Claim(role, text, children),) if text else ()

    root = node(
        "claim",
        "claim",
        *node("reason", "reason_1", *node("support", "support_1")),
        *node("reason", "reason_2", *node("support", "support_2")),
        *node("objection", "objection", *node("reply", "reply")),
    )
    if not root:
        raise UnreadableReplyError("the reply has no claim")
    return root[0]
