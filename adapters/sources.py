"""From a file that a user handed over to the excerpt that is to be judged."""

from dataclasses import replace
from pathlib import Path

from adapters.exports.reader import read_attachments, read_export, without_garbage_collection
from adapters.exports.signatures import HEAD_BYTES, is_recording
from bot.errors import TooLongError
from bot.transcript.chat import AttachmentKind, Chat
from bot.transcript.excerpt import Excerpt, take_excerpt
from bot.transcript.selection.selection import Selection

MOST_VOICE_NOTES = 200
MOST_VOICE_BYTES = 128 * 2**20


@without_garbage_collection()
def load_excerpt(source: Path | bytes, selection: Selection, *, with_voice_notes: bool) -> Excerpt:
    if is_recording(_head(source)):
        return Excerpt(Chat("recording", {}, [], is_one_argument=True), recording=source)
    excerpt = take_excerpt(read_export(source), selection)
    if not with_voice_notes:
        return excerpt
    return replace(excerpt, voice_notes=_voice_notes(source, excerpt.chat))


def _head(source: Path | bytes) -> bytes:
    if isinstance(source, bytes):
        return source[:HEAD_BYTES]
    try:
        # A pipe can be read only once, so it is left for the export reader.
        if source.is_file():
            with source.open("rb") as file:
                return file.read(HEAD_BYTES)
    except OSError:
        pass  # the export reader meets the same error, and words it
    return b""


def _voice_notes(source: Path | bytes, chat: Chat) -> dict[str, bytes]:
    files = dict.fromkeys(
        attachment.file
        for message in chat.messages
        for attachment in message.attachments
        if attachment.kind is AttachmentKind.VOICE and attachment.file
    )
    notes: dict[str, bytes] = {}
    size = 0
    for file, audio in read_attachments(source, files):
        notes[file] = audio
        size += len(audio)
        if len(notes) > MOST_VOICE_NOTES or size > MOST_VOICE_BYTES:
            raise TooLongError(
                f"This has too many voice notes to transcribe: the limit is {MOST_VOICE_NOTES}, "
                f"and {MOST_VOICE_BYTES // 2**20} MB in all."
            )
    return notes
