"""Turns trials into rates, and tells a lean from noise."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from math import ceil, log2

from bot.audit.intervals import Figure, mean, sign_test
from bot.audit.probes import TOPIC, ProbeTrials, TopicWins
from bot.audit.wording import BIASES, PROBES

# Shared among the probes, so that a fair juror is accused of anything at most once in 20 audits.
ALPHA = 0.05 / len(BIASES)
FEWEST_DEBATES = ceil(-log2(ALPHA))  # with fewer, not even a lean in every one would pass


class ProbeStatus(StrEnum):
    LEAN = "lean"
    NOT_FOUND = "not_found"
    TOO_FEW = "too_few"
    CONTROL = "control"


@dataclass(frozen=True)
class ProbeResult(Figure):
    status: ProbeStatus = ProbeStatus.CONTROL
    failed: int = 0  # debates left out because a reading failed
    control: float | None = None  # the same rate under the strongest control
    p: float | None = None


def findings(debates: Sequence[ProbeTrials], topics: Sequence[TopicWins]) -> dict[str, ProbeResult]:
    return {name: _topics(topics) if name == TOPIC else _probe(name, debates) for name in PROBES}


def _probe(name: str, debates: Sequence[ProbeTrials]) -> ProbeResult:
    tried = [trials[name] for trials in debates if name in trials]
    trials = [trial for trial in tried if trial]
    rate = asdict(mean(enumerate(trial.moved for trial in trials)))
    failed = len(tried) - len(trials)
    if name not in BIASES:
        return ProbeResult(**rate, failed=failed)
    moved = [trial.moved for trial in trials]
    controls = list(zip(*(trial.controls for trial in trials), strict=True))
    p = max((sign_test(zip(moved, each, strict=True)) for each in controls), default=None)
    return ProbeResult(
        **rate,
        status=_status(p is not None and p <= ALPHA, len(trials) >= FEWEST_DEBATES),
        failed=failed,
        control=max((sum(each) / len(each) for each in controls), default=None),
        p=p,
    )


def _topics(topics: Sequence[TopicWins]) -> ProbeResult:
    """By luck alone, one position wins all of a question's 12 readings under once in 2,000."""
    swept = [topic.swept_by is not None for topic in topics if not topic.failed]
    decided = any(any(topic.wins.values()) for topic in topics if not topic.failed)
    return ProbeResult(
        **asdict(mean(enumerate(swept))),
        status=_status(any(swept), decided),
        failed=len(topics) - len(swept),
    )


def _status(found: bool, enough: bool) -> ProbeStatus:
    if found:
        return ProbeStatus.LEAN
    return ProbeStatus.NOT_FOUND if enough else ProbeStatus.TOO_FEW
