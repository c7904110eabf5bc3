"""The JSON of `jurybox judge --json`. Programs rely on it: add fields, never rename or drop."""

from dataclasses import asdict
from typing import Any

from adapters.cli.transcript import speakers_json
from bot.cases.case import Case, Verdict
from bot.jury.ballot import Ballot, choice_label
from bot.jury.tally import Juror
from bot.transcript.labels import label
from bot.views.verdict import cited_messages, reasons, verdict_card

VERSION = 1
_USAGE = ("calls", "input_tokens", "output_tokens", "cost_usd")


def verdict_json(case: Case, verdict: Verdict) -> dict[str, Any]:
    tally, explanation, card = verdict.tally, verdict.explanation, verdict_card(case, verdict)
    return {
        "version": VERSION,
        "case": case.id,
        "outcome": tally.outcome,
        "winner": label(tally.winner) if tally.winner else None,
        "fragile": tally.fragile,
        "headline": card.headline,
        "explanation": "\n".join(line for part in reasons(case, verdict) for line in part.lines),
        "explained_by": explanation.judge if explanation and explanation.reason else None,
        "cited_messages": cited_messages(tally),
        "speakers": speakers_json(case.argument.record),
        "sides": [[label(speaker) for speaker in side] for side in tally.sides],
        "tally": {choice_label(choice): votes for choice, votes in tally.counts.items()},
        "jurors": [_juror_json(juror) for juror in tally.jurors],
        "motion": case.argument.record.motion,
        "warnings": card.warnings,
        "notes": card.small_print,
        "reused": verdict.reused,
        "prompt_version": case.prompt_version,
        "seconds": round(verdict.seconds, 2),
        "usage": {name: getattr(verdict.usage, name) for name in _USAGE},
    }


def _juror_json(juror: Juror) -> dict[str, Any]:
    return {
        "model": juror.model,
        "status": juror.status,
        "vote": choice_label(juror.vote) if juror.vote else None,
        "failure": asdict(juror.failure) if juror.failure else None,
        "ballots": [_ballot_json(ballot) for ballot in juror.ballots],
    }


def _ballot_json(ballot: Ballot) -> dict[str, Any]:
    return asdict(ballot) | {
        "winner": choice_label(ballot.winner),
        "theses": {label(speaker): thesis for speaker, thesis in ballot.theses.items()},
    }
