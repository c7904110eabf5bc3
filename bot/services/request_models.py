"""The models as one request uses them: what it spends is added up, and answers are saved."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from bot.errors import InputError
from bot.llm.asking import ask_cheapest
from bot.llm.cache import CachedModels, CachedReply, cache_key
from bot.llm.models import (
    Answer,
    Failure,
    Models,
    Question,
    Size,
    Transcriber,
    Transcription,
    Usage,
)
from bot.llm.panel import Panel
from bot.records.answers import AnswerStore, PaidReply
from bot.views.refusals import NO_TRANSCRIBER
from prompts.loader import version

T = TypeVar("T")


@dataclass
class RequestModels:
    client: Models
    transcriber: Transcriber | None
    answers: AnswerStore
    request_id: str
    spent: Usage = field(default_factory=Usage)  # on real calls, since this was made
    abandoned: bool = False  # a call was cut off, so `spent` is not all

    async def ask(self, model: str, question: Question[T]) -> Answer[T]:
        return await self._counted(self.client.ask(model, question))

    async def measure(self, model: str, question: Question[T]) -> Size:
        return await self.client.measure(model, question)

    def cached(self, scope: str | None = None, owner: str | None = None) -> CachedModels:
        """Save every reply, so that a restart pays for none twice. `owner` is erased with them."""
        replies = _SavedReplies(self.answers, owner or self.request_id)
        return CachedModels(self, replies, scope or self.request_id)

    async def ask_clerk(self, panel: Panel, question: Question[T], kind: type[T]) -> Answer[T]:
        """Put a question that prepares a case to the cheapest juror that answers."""

        async def ask() -> Answer[T]:
            answer, _ = await ask_cheapest(panel, lambda model: self.ask(model, question))
            return answer

        return await self.once(fingerprint(question, panel, version("clerk")), kind, ask)

    async def transcribe(self, audio: Path | bytes) -> Answer[Transcription]:
        if (transcriber := self.transcriber) is None:
            raise InputError(NO_TRANSCRIBER)
        key = await asyncio.to_thread(_audio_key, transcriber.model.name, audio)
        return await self.once(
            key, Transcription, lambda: self._counted(transcriber.transcribe(audio))
        )

    async def once(
        self, key: str, kind: type[T], ask: Callable[[], Awaitable[Answer[T]]]
    ) -> Answer[T]:
        """Ask, unless any request has before: another answer would amount to a re-roll."""
        if (saved := await self.answers.get(key, kind)) is not None:
            return Answer(saved, Usage())
        answer = await ask()
        if not isinstance(answer.result, Failure):
            await self.answers.put(key, answer.result, self.request_id)
        return answer

    async def _counted(self, call: Awaitable[Answer[T]]) -> Answer[T]:
        try:
            answer = await call
        except asyncio.CancelledError:
            self.abandoned = True
            raise
        self.spent += answer.usage
        return answer


def fingerprint(question: Question[Any], panel: Panel, prompt_version: str) -> str:
    """Identify a question to a panel. Its words cover the transcript, motion and language."""
    return cache_key(prompt_version, question.instructions, question.data, sorted(panel.seats))


@dataclass(frozen=True)
class _SavedReplies:
    """Replies are erased with the request that paid for them, and cost any other nothing."""

    store: AnswerStore
    owner: str

    async def get(self, key: str) -> CachedReply | None:
        if (paid := await self.store.get(key, PaidReply)) is None:
            return None
        return paid.answer if paid.by == self.owner else replace(paid.answer, usage=Usage())

    async def put(self, key: str, answer: CachedReply) -> None:
        await self.store.put(key, PaidReply(answer, self.owner), self.owner)


def _audio_key(model: str, audio: Path | bytes) -> str:
    digest = hashlib.sha256(model.encode())
    if isinstance(audio, bytes):
        digest.update(audio)
    else:
        with audio.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()
