"""What the rest of a match is likely to cost, before any of it is spent."""

from collections.abc import Mapping

from bot.arena.bout import SIDES
from bot.arena.learning import TRANSCRIPT_CHARACTERS
from bot.arena.lineup import Lineup
from bot.arena.match import Match
from bot.arena.prompt_text import jury_transcript
from bot.arena.topics import DERIVED_ISSUES
from bot.llm.estimate import Estimate, estimate_call, rough_tokens
from bot.llm.panel import Model

# Typical lengths, in tokens.
SPEECH, RULES = 220, 450
_LEARNED_PROMPT, _SOURCES = 500, 900


def one_call(model: Model, input_tokens: float) -> Estimate:
    """Price a call whose question cannot be written yet."""
    return estimate_call(model, RULES + input_tokens)


def match_estimate(
    match: Match, done: int, lineup: Lineup, by_name: Mapping[str, Model]
) -> Estimate:
    plan, moderator = match.plan, by_name.get(match.plan.moderator, lineup.neutral)
    transcript = 2 * plan.turns * SPEECH
    bout = lineup.jury.estimate_vote(jury_transcript(plan.motion, ()), transcript)
    lessons = Estimate()
    for side, debater, model in zip(SIDES, plan.debaters, lineup.debaters, strict=True):
        prompt = rough_tokens(match.prompts[side - 1]) + _LEARNED_PROMPT * plan.learning
        speech = one_call(model, prompt + transcript / 2 + _SOURCES * bool(debater.research))
        bout += (speech + one_call(model, transcript / 2) * bool(debater.research)) * plan.turns
        studied = min(plan.topics * transcript, TRANSCRIPT_CHARACTERS / 4)
        lessons += one_call(by_name.get(plan.coach, model), prompt + studied) * plan.learning
    drawing = one_call(moderator, 0)
    debate = drawing + (bout + one_call(moderator, transcript)) * plan.topics + lessons
    issues = min(len(plan.issues) or DERIVED_ISSUES, plan.topics * plan.debates)
    return (
        drawing * (not (plan.issues and all(plan.positions)))
        + drawing * (len(match.held_back) < plan.test_topics)
        + debate * max(0, plan.debates - done)
        + one_call(by_name.get(plan.summariser, lineup.neutral), transcript) * (issues * len(SIDES))
        + bout * (plan.test_topics * (1 + len(SIDES)))
    )
