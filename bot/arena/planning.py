"""The rules for starting a match, and for resuming, forking or extending a stored one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.arena.bout import MatchDebate
from bot.arena.lineup import Lineup
from bot.arena.match import LearningStep, Match, Plan
from bot.errors import UserError
from bot.llm.panel import Model
from bot.text import count


def check_positions(first: str, second: str) -> None:
    if first and first.casefold() == second.casefold():
        raise UserError("--speaker1 and --speaker2 are the same position. Give two that clash.")


def check_length(plan: Plan, done: int) -> None:
    if plan.debates < done:
        raise UserError(
            f"This match has had {count(done, 'debate')}, and --debates counts them all."
        )


def rewind(match: Match, debates: list[MatchDebate], after: int) -> tuple[Match, list[MatchDebate]]:
    """Drop the later debates, and what was learned from them."""
    if after > len(debates):
        raise UserError(f"--after is {after}, but that match has {count(len(debates), 'debate')}.")
    entries = tuple(entry for entry in match.entries if entry.after <= after)
    return replace(match, entries=entries), debates[:after]


def go_on(
    match: Match, done: int, advice: Sequence[LearningStep], *, forked: bool, fixed_length: bool
) -> Match:
    """Add a person's advice. A finished match that is forked or advised gets one more debate."""
    # A command that was killed is often typed again as it was.
    new = [entry for entry in advice if entry not in match.entries]
    if done == match.plan.debates and not fixed_length and (forked or new):
        match = replace(match, plan=replace(match.plan, debates=done + 1))
    return match.adding(*new)


def pin_models(match: Match, lineup: Lineup, by_name: Mapping[str, Model]) -> Match:
    """Write the chosen models into the plan, so that a resumed match has the same ones."""

    def full_name(name: str) -> str:
        return by_name[name].name if name else ""

    plan = match.plan
    first, second = (
        replace(debater, model=model.name)
        for debater, model in zip(plan.debaters, lineup.debaters, strict=True)
    )
    plan = replace(
        plan,
        debaters=(first, second),
        jurors=tuple(juror.name for juror in (*lineup.panel.jurors, *lineup.excused)),
        moderator=full_name(plan.moderator),
        coach=full_name(plan.coach),
        summariser=full_name(plan.summariser),
    )
    return replace(match, plan=plan)
