"""Keeps deep verdicts with their cases, so that asking again is free and changes nothing."""

import hashlib
import json
from dataclasses import dataclass, replace

from bot.ledger.clerk import clerk_question
from bot.ledger.scorer import NoLedgerError, Scorer
from bot.ledger.verdict import DeepVerdict, Filing
from bot.llm.cache import CachedModels, CachedReply
from bot.llm.models import Cause, Usage
from bot.records.case import CaseStore
from bot.transcript.transcript import Transcript
from prompts.loader import version


@dataclass(frozen=True)
class _Paid:
    answer: CachedReply
    by: str  # a case's id


@dataclass(frozen=True)
class _Spoilt:
    """Marks an attempt whose remembered replies were of no use."""


@dataclass(frozen=True)
class CaseMemory:
    """Answers are erased with the case that paid for them, and cost any other case nothing."""

    store: CaseStore
    case_id: str

    async def recall(self, key: str) -> CachedReply | None:
        paid = await self.store.recall(key, _Paid)
        if paid is None:
            return None
        return paid.answer if paid.by == self.case_id else replace(paid.answer, usage=Usage())

    async def remember(self, key: str, answer: CachedReply) -> None:
        await self.store.remember(key, _Paid(answer, self.case_id), self.case_id)


async def kept_verdict(store: CaseStore, case_id: str) -> DeepVerdict | None:
    return await store.recall(_case_key(case_id), DeepVerdict)


async def deepen_case(
    store: CaseStore, case_id: str, scorer: Scorer, transcript: Transcript, filing: Filing
) -> DeepVerdict:
    """The case's one deep verdict. Safe to repeat, and to start again after an interruption."""
    if kept := await kept_verdict(store, case_id):
        return kept
    key = _fingerprint(scorer, transcript, filing)
    if earlier := await store.recall(key, DeepVerdict):
        deep = replace(earlier, refused=scorer.refused, usage=Usage(), reused=True)
    else:
        deep = await _deepen(store, case_id, key, scorer, transcript, filing)
    await store.remember(_case_key(case_id), deep, case_id)
    # A judge who was dropped stays dropped, or asking again could change the result. Who was
    # refused names a debater, and so belongs to this case alone.
    await store.remember(key, replace(deep, refused=()), case_id)
    return deep


async def _deepen(
    store: CaseStore, case_id: str, key: str, scorer: Scorer, transcript: Transcript, filing: Filing
) -> DeepVerdict:
    attempt = 0
    while await store.recall(f"{key}/{attempt}", _Spoilt):
        attempt += 1
    models = CachedModels(scorer.models, CaseMemory(store, case_id), f"ledger {attempt}")
    try:
        return await replace(scorer, models=models).deepen(transcript, filing)
    except NoLedgerError as error:
        if any(failure.cause is Cause.UNREADABLE for failure in error.failures.values()):
            await store.remember(f"{key}/{attempt}", _Spoilt(), case_id)
        raise


def _case_key(case_id: str) -> str:
    return f"deep/{case_id}"


def _fingerprint(scorer: Scorer, transcript: Transcript, filing: Filing) -> str:
    question = clerk_question(transcript, filing, scorer.language)
    standards = [standard and (standard.title, standard.text) for standard in scorer.standards]
    asked = [version("ledger"), question.instructions, question.data, filing.round]
    parts = [*asked, standards, sorted(scorer.judges)]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
