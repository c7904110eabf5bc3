"""The part of a chat that is to be judged, still with real names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from bot.transcript.chat import Chat, Message
from bot.transcript.selection.chats import choose_chat
from bot.transcript.selection.span import Candidate, find_span
from bot.transcript.wishes import Wishes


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

    @property
    def has_audio(self) -> bool:
        return self.recording is not None or bool(self.voice_notes)

    @property
    def lacks_speakers(self) -> bool:
        return self.recording is not None or any(m.author is None for m in self.chat.messages)


def take_excerpt(chats: Sequence[Chat], wishes: Wishes) -> Excerpt:
    chat = choose_chat(chats, wishes)
    span = find_span(chat, wishes)
    return Excerpt(
        replace(chat, messages=span.messages), span.before, span.after, span.taken, span.candidates
    )


def with_voice_notes_as_text(excerpt: Excerpt, heard: Mapping[str, str]) -> Excerpt:
    """Voice notes that are not in `heard` stay attachments, and are counted as not read."""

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
