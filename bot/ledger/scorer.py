"""A deep verdict from start to finish, with no database.

The same input asks the same questions, so over `Remembering` a run can start again at any time.
"""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import InputError, TooLongError, UserError
from bot.jury.standard import Standard
from bot.ledger.clerk import POINT_TOKENS, clerk_question, file_points, most_new_points
from bot.ledger.scoring import SAMPLE, SCORE_TOKENS, Brief, mark
from bot.ledger.verdict import Absent, DeepVerdict, Filing, Scoring
from bot.llm.cache import within
from bot.llm.estimate import Estimate, call_estimate, rough_tokens
from bot.llm.failures import cause_words, remedy
from bot.llm.identity import twin_among, without_twins
from bot.llm.models import Failure, Models, Usage
from bot.llm.panel import TYPICAL_OUTPUT, Panel
from bot.text import listing, one_line
from bot.transcript.argument import Record, Sides
from bot.transcript.transcript import Transcript
from prompts.loader import version


class NoLedgerError(UserError):
    """The models failed, so there is no deep verdict. Asking again may help."""

    def __init__(self, what: str, absent: Sequence[Absent], usage: Usage) -> None:
        self.failures = {one.judge: one.failure for one in absent if one.failure}
        self.usage = usage
        causes = listing([f"{judge} ({cause_words(f)})" for judge, f in self.failures.items()])
        advice = " ".join(dict.fromkeys(map(remedy, self.failures.values())))
        details = (f"{judge}: {f.detail}" for judge, f in self.failures.items() if f.detail)
        super().__init__(f"{what}: {causes}. {advice}", detail="\n".join(details))


def new_filing(sides: Sides) -> Filing:
    if len(sides) != 2:
        raise InputError(
            f"A deep verdict weighs exactly two sides, and this argument has {len(sides)}. "
            "Name two debaters, or two teams."
        )
    return Filing({"A": sides[0], "B": sides[1]})


def named_as_models(record: Record) -> list[str]:
    """Debaters called something like "gpt-4o". A Claude or a Gemma may well be a person."""
    return [debater.name for debater in record.debaters if any(map(str.isdigit, debater.name))]


def recuse(panel: Panel, debater_models: Sequence[str]) -> tuple[Panel, tuple[Absent, ...]]:
    """The panel without any model that also debated, and the judges who were refused."""
    left = without_twins(panel, debater_models)
    refused = {j.name: twin for j in panel.jurors if (twin := twin_among(debater_models, j))}
    if not left.jurors:
        twins = listing(list(dict.fromkeys(one_line(twin, 60) for twin in refused.values())))
        raise InputError(
            f"Every judge is the same model as a debater ({twins}), and no model may score its "
            "own arguments. Whoever runs jurybox can name others in JURYBOX_JURORS."
        )
    return left, tuple(Absent(judge, shares_model_with=twin) for judge, twin in refused.items())


@dataclass(frozen=True)
class Scorer:
    """The panel's jurors are the judges, and the cheapest that answers is the clerk."""

    models: Models
    panel: Panel
    standards: tuple[Standard | None, ...] = (None,)  # one or two
    language: str | None = None
    refused: tuple[Absent, ...] = ()  # from `recuse`, with the panel

    @property
    def judges(self) -> dict[str, str]:
        """Each judge's model, by the name under which its scores are kept."""
        taken: Counter[str] = Counter()
        judges = {}
        for juror in self.panel.jurors:
            taken[juror.name] += 1
            seat = f" #{taken[juror.name]}" if taken[juror.name] > 1 else ""
            judges[juror.name + seat] = juror.name
        return judges

    async def check_fit(self, transcript: Transcript, filing: Filing) -> None:
        """Raises TooLongError unless every model could read it all, points included."""
        question = clerk_question(transcript, filing, self.language)
        for model in dict.fromkeys(self.judges.values()):
            size = await self.models.measure(model, question)
            tokens = size.tokens + question.reply_tokens  # a repair quotes the reply
            if tokens > size.limit:
                raise TooLongError(
                    f"This is too long for a deep verdict: {len(transcript.lines):,} messages and "
                    f"their points make about {tokens:,} tokens, and {model} may be sent "
                    f"{max(size.limit, 0):,}. Nothing was cut."
                )

    def estimate(self, transcript: Transcript, filing: Filing) -> Estimate:
        """Of `deepen`, with as many points as the clerk may file. Calls no model."""
        new = most_new_points(transcript, filing)
        points = new + len(filing.points)
        question = clerk_question(transcript, filing, self.language)
        read = rough_tokens(question.instructions + question.data)
        calls = [(self.panel.cheapest_first[0], read, POINT_TOKENS * new)] + [
            (juror, read + POINT_TOKENS * new // 2, SCORE_TOKENS * scored)
            for juror in self.panel.jurors * len(self.standards)
            for scored in (points, min(points, SAMPLE))
        ]
        # A reading's whole length is added to each reply, for the reasoning that is billed with it.
        each = (call_estimate(model, sent, reply + TYPICAL_OUTPUT) for model, sent, reply in calls)
        return sum(each, Estimate())

    async def deepen(self, transcript: Transcript, filing: Filing) -> DeepVerdict:
        """File the unread messages, then score every point. Raises NoLedgerError."""
        filing, usage = await self.file(transcript, filing)
        return await self.score(transcript, filing, usage)

    async def file(self, transcript: Transcript, filing: Filing) -> tuple[Filing, Usage]:
        """The clerk's step alone. New points get `filing.round`; earlier ones stay as they are."""
        if len(transcript.lines) <= filing.messages:
            return filing, Usage()
        await self.check_fit(transcript, filing)
        usage, failed = Usage(), []
        for clerk in dict.fromkeys(model.name for model in self.panel.cheapest_first):
            answer = await file_points(self.models, clerk, transcript, filing, self.language)
            usage += answer.usage
            if not isinstance(answer.result, Failure):
                return answer.result, usage
            failed.append(Absent(clerk, answer.result))
        raise NoLedgerError("No model could turn this argument into points", failed, usage)

    async def score(
        self, transcript: Transcript, filing: Filing, spent: Usage | None = None
    ) -> DeepVerdict:
        briefs = [Brief(transcript, filing, standard, self.language) for standard in self.standards]
        scored = await asyncio.gather(*map(self._score, briefs))
        usage = sum((used for _, used in scored), spent or Usage())
        for scoring, _ in scored:
            if not scoring.scores:
                raise NoLedgerError("No judge could score the points", scoring.dropped, usage)
        return DeepVerdict(
            filing,
            tuple(scoring for scoring, _ in scored),
            self.refused,
            usage,
            version("ledger"),
            toys=tuple(dict.fromkeys(juror.name for juror in self.panel.jurors if juror.toy)),
            weak=tuple(dict.fromkeys(juror.name for juror in self.panel.jurors if juror.weak)),
        )

    async def _score(self, brief: Brief) -> tuple[Scoring, Usage]:
        judges = self.judges
        answers = await asyncio.gather(
            *(mark(within(self.models, judge), model, brief) for judge, model in judges.items())
        )
        scores, drift, dropped = {}, {}, []
        for judge, answer in zip(judges, answers, strict=True):
            if isinstance(answer.result, Failure):
                dropped.append(Absent(judge, answer.result))
                continue
            scores[judge] = answer.result.scores
            if answer.result.drift is not None:
                drift[judge] = answer.result.drift
        usage = sum((answer.usage for answer in answers), Usage())
        return Scoring(brief.standard, scores, tuple(dropped), drift), usage
