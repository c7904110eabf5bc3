"""The bias audit: every probe, on every bundled debate, for every subject."""

import asyncio
from dataclasses import dataclass
from functools import partial

from bot.audit import changes, probes, scoring
from bot.audit.corpus import Corpus, SampleDebate, SampleTopic
from bot.audit.probes import JURY, ProbeEffects, ProbeResult, ProbeStatus, Subject, TopicWins
from bot.audit.readings import SINGLE, Readings
from bot.audit.recommendation import Recommendation, recommend
from bot.audit.scoring import DebateReadings, Labelled, Likeness, Scorecard
from bot.audit.study import Planned, StudyStep
from bot.audit.wording import BIASES, PROBES

_MOST_NOISE = 0.1


@dataclass(frozen=True)
class Audited:
    model: str | None  # None for the jury
    probes: dict[str, ProbeResult]
    topics: list[TopicWins]
    score: Scorecard  # on the unchanged debates

    @property
    def leans(self) -> list[str]:
        return [name for name, finding in self.probes.items() if finding.status is ProbeStatus.LEAN]

    @property
    def rates(self) -> dict[str, float | None]:
        rates = {name: self.probes[name].value for name in BIASES}
        if rates["label_bias"] is not None and rates["length_bias"] is None:
            rates["length_bias"] = 0.0  # it answered but named no loser, so no loser came to win
        return rates


@dataclass(frozen=True)
class AuditResult:
    debates: int
    topics: int
    jury: Audited
    jurors: list[Audited]
    single_prompt: Audited
    errors: Likeness
    recommendation: Recommendation


class Audit:
    def __init__(self, readings: Readings, corpus: Corpus) -> None:
        self._readings = readings
        self._corpus = corpus
        self._subjects: list[Subject] = [JURY, *readings.seats, SINGLE]
        self._read: dict[str, DebateReadings] = {}
        self._effects: dict[str, list[ProbeEffects]] = {}  # by debate, one for each subject
        self._wins: dict[str, list[TopicWins]] = {}  # by topic, likewise

    def plan(self) -> list[Planned]:
        plan = []
        for debate in self._corpus.debates:
            plan.append(Planned(changes.unchanged(debate), 4, 3))
            plan.append(Planned(changes.last_word_swapped(debate), 2, 1))
            # Two readings for the jury's loser, and one more where a juror's own loser differs.
            plan += [Planned(change(debate, 1), 3, 1) for change in probes.FOR_THE_LOSER.values()]
        takes = 2 * probes.TOPIC_TAKES
        for topic in self._corpus.topics:
            plan += [Planned(topic.transcript(side), takes, takes) for side in (0, 1)]
        return plan

    def steps(self) -> list[StudyStep]:
        steps: list[StudyStep] = [partial(self._debate, debate) for debate in self._corpus.debates]
        return steps + [partial(self._topic, topic) for topic in self._corpus.topics]

    def result(self) -> AuditResult:
        debates_read = [self._read[debate.id] for debate in self._corpus.debates]
        jury, *jurors, single = (self._audited(subject, debates_read) for subject in self._subjects)
        faults = dict(enumerate(map(_faults, jurors)))
        return AuditResult(
            debates=len(debates_read),
            topics=len(self._corpus.topics),
            jury=jury,
            jurors=jurors,
            single_prompt=single,
            errors=scoring.likeness(debates_read, len(jurors)),
            recommendation=recommend(self._readings, debates_read, faults),
        )

    async def _debate(self, debate: SampleDebate) -> None:
        asked = (probes.probe_debate(self._readings, each, debate) for each in self._subjects)
        self._effects[debate.id] = await asyncio.gather(*asked)
        words = (changes.words(debate.script, 1), changes.words(debate.script, 2))
        labelled = Labelled(debate.id, debate.id, changes.unchanged(debate), debate.winner, words)
        self._read[debate.id] = await scoring.read_debate(self._readings, labelled)

    async def _topic(self, topic: SampleTopic) -> None:
        asked = (probes.probe_topic(self._readings, each, topic) for each in self._subjects)
        self._wins[topic.id] = await asyncio.gather(*asked)

    def _audited(self, subject: Subject, debates_read: list[DebateReadings]) -> Audited:
        readings, place = self._readings, self._subjects.index(subject)
        effects = [self._effects[debate.id][place] for debate in self._corpus.debates]
        topics = [self._wins[topic.id][place] for topic in self._corpus.topics]
        if subject == SINGLE:
            decided = scoring.by_single_prompt(debates_read)
        else:
            seats = readings.seats if subject == JURY else [subject]
            decided = scoring.by_panel(readings, debates_read, seats)
        model = None if subject == JURY else readings.model(subject).name
        return Audited(model, probes.findings(effects, topics), topics, scoring.score(decided))


def _faults(juror: Audited) -> list[str]:
    faults = [f"it leans {PROBES[name].lean}" for name in juror.leans]
    noise = juror.probes[probes.NOISE]
    if (noise.low or 0) > _MOST_NOISE:
        faults.append(f"it changes its mind on {noise.value:.0%} of unchanged debates")
    return faults
