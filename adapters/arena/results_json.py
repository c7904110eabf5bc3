"""The JSON of a debate and of a match. Programs rely on it: add fields, never rename or drop."""

from typing import Any

from bot.arena.bout import SIDES, MatchDebate
from bot.arena.match import Plan
from bot.arena.results import Results
from bot.transcript.labels import label
from bot.views.arena import headline, lineup_warnings, side_names, symptom_words
from storage.codec import dump

FORMAT = 1  # of all of a match's JSON files


def debate_json(plan: Plan, debate: MatchDebate) -> dict[str, Any]:
    fields = dump(debate)
    for bout, stored in zip(debate.topics, fields["topics"], strict=True):
        stored["winner"] = _label(bout.winner)
    return {"speakers": _speakers(plan), **_scores(debate), **fields}


def results_json(results: Results) -> dict[str, Any]:
    plan, lineup = results.match.plan, results.lineup
    names = side_names(plan)
    return {
        "version": FORMAT,
        "status": results.status,
        "headline": headline(results),
        "motion": plan.motion or None,
        "speakers": _speakers(plan),
        "jurors": [juror.name for juror in lineup.panel.jurors],
        "standard": plan.standard and plan.standard.name,
        "winner": _label(results.leader),
        "wins": {label(side): results.wins(side) for side in SIDES},
        "last_words": {label(side): results.last_words(side) for side in SIDES},
        "debates": [_scores(debate) for debate in results.debates],
        "warnings": [
            *({"sign": "jury", "text": text} for text in lineup_warnings(lineup)),
            *(dump(s) | {"text": symptom_words(s, names)} for s in results.symptoms),
        ],
        "learning": [dump(gain) for gain in results.gains],
        "best_arguments": [dump(best) for both in results.arguments.values() for best in both],
        "held_back": results.learning_test and dump(results.learning_test),
        "usage": dump(results.spent.usage) | {"counted_usd": results.spent.counted_usd},
    }


def _speakers(plan: Plan) -> list[dict[str, str]]:
    return [
        {"label": label(side), "position": debater.position, "model": debater.model}
        for side, debater in zip(SIDES, plan.debaters, strict=True)
    ]


def _scores(debate: MatchDebate) -> dict[str, Any]:
    return {
        "number": debate.number,
        "wins": {label(side): debate.wins(side) for side in SIDES},
        "win_rates": {label(side): debate.win_rate(side) for side in SIDES},
        "failed_topics": len(debate.topics) - len(debate.judged),
    }


def _label(side: int | None) -> str | None:
    return label(side) if side else None
