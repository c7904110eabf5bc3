"""Turns a recording, or an excerpt's voice notes, into text."""

import asyncio
import hashlib
from dataclasses import dataclass, field, replace
from pathlib import Path

from bot.errors import InputError, UserError
from bot.llm.failures import cause_words
from bot.llm.models import Answer, Cause, Failure, Meter, Transcriber, Transcription, Usage
from bot.records.case import CaseStore
from bot.transcript.chat import Message
from bot.transcript.excerpt import Excerpt, take_excerpt, with_voice_notes_as_text
from bot.transcript.wishes import Wishes

NO_LISTENER = (
    "jurybox is not set up to transcribe recordings. Whoever runs it can set "
    "GROQ_API_KEY or OPENAI_API_KEY, or install its “whisper” extra. Captions work without that."
)


@dataclass(frozen=True)
class Hearing:
    listener: Transcriber | None
    store: CaseStore
    case_id: str
    meter: Meter = field(default_factory=Meter)

    async def hear(self, excerpt: Excerpt, wishes: Wishes) -> Excerpt:
        if excerpt.recording is not None:
            return await self._hear_recording(excerpt, excerpt.recording, wishes)
        if not excerpt.voice_notes:
            return excerpt
        if self.listener is None:
            return replace(excerpt, voice_notes={})
        answers = await asyncio.gather(*map(self._hear_note, excerpt.voice_notes.values()))
        results = dict(zip(excerpt.voice_notes, (a.result for a in answers), strict=True))
        heard = {
            file: " ".join(result.lines)
            for file, result in results.items()
            if isinstance(result, Transcription) and result.lines
        }
        causes = {cause_words(result) for result in results.values() if isinstance(result, Failure)}
        excerpt = with_voice_notes_as_text(excerpt, heard)
        return replace(excerpt, unheard_because=", ".join(sorted(causes)) or None)

    async def _hear_recording(
        self, excerpt: Excerpt, recording: Path | bytes, wishes: Wishes
    ) -> Excerpt:
        answer = await self._transcribe(recording)
        if isinstance(answer.result, Failure):
            raise UserError(
                f"The recording could not be transcribed: {cause_words(answer.result)}. Try again; "
                "if that does not help, whoever runs jurybox needs to check JURYBOX_WHISPER.",
                detail=answer.result.detail,
            )
        if not answer.result.lines:
            raise InputError("I heard no speech in this recording. Check that it is the right one.")
        chat = replace(excerpt.chat, messages=[Message(None, line) for line in answer.result.lines])
        return replace(take_excerpt([chat], wishes), transcribed=1)

    async def _hear_note(self, audio: bytes) -> Answer[Transcription]:
        try:
            return await self._transcribe(audio)
        except InputError as error:  # one damaged note must not cost the whole verdict
            return Answer(Failure(Cause.UNUSABLE_AUDIO, str(error)), Usage())

    async def _transcribe(self, audio: Path | bytes) -> Answer[Transcription]:
        """What was heard is kept, since hearing it differently would amount to a re-roll."""
        if self.listener is None:
            raise InputError(NO_LISTENER)
        key = await asyncio.to_thread(_fingerprint, self.listener.model.name, audio)
        if remembered := await self.store.recall(key, Transcription):
            return Answer(remembered, Usage())
        answer = await self.listener.transcribe(audio)
        self.meter.total += answer.usage
        if isinstance(answer.result, Transcription):
            await self.store.remember(key, answer.result, self.case_id)
        return answer


def _fingerprint(model: str, audio: Path | bytes) -> str:
    digest = hashlib.sha256(model.encode())
    if isinstance(audio, bytes):
        digest.update(audio)
    else:
        with audio.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()
