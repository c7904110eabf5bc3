"""The part of a chat that is to be judged, still with real names."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from bot.errors import InputError
from bot.transcript.chat import Chat, Message
from bot.transcript.selection.chats import choose_chat
from bot.transcript.selection.selection import Selection
from bot.transcript.selection.span import Candidate, Span, find_span


@dataclass(frozen=True)
class Excerpt:
    chat: Chat  # only the messages taken
    before: int = 0  # messages of the chat left out on each side
    after: int = 0
    taken: int | None = None  # which of the candidates this is
    candidates: tuple[Candidate, ...] = ()

    # Audio that has yet to be transcribed. A recording's chat is empty until then.
    recording: Path | bytes | None = None
    voice_notes: Mapping[str, bytes] = field(default_factory=dict)  # by Attachment.file
    transcribed: int = 0
    unheard_because: str | None = None

    speakers_inferred: bool = False
    moderators: frozenset[str] = frozenset()  # people who may talk a lot but are no debaters

    # Anonymising is the slow part of a request, which needs its result several times.
    prepared: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def has_audio(self) -> bool:
        return self.recording is not None or bool(self.voice_notes)

    @property
    def audio_bytes(self) -> int:
        if isinstance(self.recording, Path):
            return self.recording.stat().st_size
        return len(self.recording or b"") + sum(map(len, self.voice_notes.values()))

    def without(self, authors: Collection[str]) -> "Excerpt":
        messages = [message for message in self.chat.messages if message.author not in authors]
        files = {item.file for message in messages for item in message.attachments}
        notes = {file: audio for file, audio in self.voice_notes.items() if file in files}
        return replace(self, chat=replace(self.chat, messages=messages), voice_notes=notes)

    @property
    def lacks_speakers(self) -> bool:
        return self.recording is not None or any(m.author is None for m in self.chat.messages)


def take_excerpt(chats: Sequence[Chat], selection: Selection) -> Excerpt:
    chat = choose_chat(chats, selection)
    span = find_span(chat, selection)
    if selection.move_start or selection.move_end:
        span = _moved(chat.messages, span, selection)
    return Excerpt(
        replace(chat, messages=span.messages), span.before, span.after, span.taken, span.candidates
    )


def _moved(messages: list[Message], span: Span, selection: Selection) -> Span:
    first = next(n for n, message in enumerate(messages) if message is span.messages[0])
    start = max(0, first + selection.move_start)
    end = min(len(messages), first + len(span.messages) + selection.move_end)
    if end - start < 2:
        raise InputError("That would leave nothing to judge.")
    before, after = (sum(1 for m in part if m.text) for part in (messages[:start], messages[end:]))
    return replace(span, messages=messages[start:end], before=before, after=after)


def with_voice_notes_as_text(excerpt: Excerpt, heard: Mapping[str, str]) -> Excerpt:
    """Voice notes that are not in `heard` stay attachments, and are counted as not read."""
    if not excerpt.voice_notes and not heard:
        return excerpt

    def spelled_out(message: Message) -> Message:
        words = [
            heard[item.file] for item in message.attachments if item.file and item.file in heard
        ]
        if not words:
            return message
        unheard = tuple(item for item in message.attachments if item.file not in heard)
        return replace(message, text="\n".join([message.text, *words]).strip(), attachments=unheard)

    chat = replace(excerpt.chat, messages=list(map(spelled_out, excerpt.chat.messages)))
    return replace(excerpt, chat=chat, voice_notes={}, transcribed=len(heard))
