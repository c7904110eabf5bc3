"""Messenger and Instagram downloads in JSON, those of encrypted chats included."""

import re
from datetime import datetime

from adapters.exports import stamps
from adapters.exports.builder import ChatBuilder, attachment, strip_edit_mark
from adapters.exports.document import Document, JsonObject, any_has, items, record, records, string
from adapters.exports.formats import messenger_wording as wording
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_KIND_BY_KEY = {
    "photos": AttachmentKind.PICTURE,
    "gifs": AttachmentKind.PICTURE,
    "videos": AttachmentKind.VIDEO,
    "audio_files": AttachmentKind.VOICE,
    "files": AttachmentKind.OTHER,
    "media": None,
}
_NOT_SPEECH = ("Call", "Subscribe", "Unsubscribe", "placeholder")


def recognises(document: Document) -> bool:
    rows = record(document.json).get("messages")
    return any_has(rows, "sender_name") or any_has(rows, "senderName", "timestamp")


def read(document: Document) -> list[Chat]:
    export = record(document.json)
    rows = records(export.get("messages"))
    is_encrypted = any_has(rows, "senderName")
    text_of = string if is_encrypted else _repaired
    title = text_of(export.get("title")) or re.sub(r"_\d+$", "", string(export.get("threadName")))
    builder = ChatBuilder("Instagram" if "instagram" in document.path else "Messenger", title)
    for member in items(export.get("participants")):
        if name := text_of(record(member).get("name", member)):
            builder.person(name)
    # Reversed first, so that messages sent in the same millisecond keep their order.
    oldest_first = rows if is_encrypted else reversed(rows)
    for row in sorted(oldest_first, key=lambda row: _sent_at(row) or datetime.min):
        sender = text_of(row.get("sender_name") or row.get("senderName"))
        text = text_of(row.get("content") or row.get("text")).strip()
        author = builder.person(sender)
        if nickname := wording.nickname_in(text, sender):
            builder.bystander(nickname)
        if _is_speech(row) and not wording.is_notice(text, sender):
            builder.add_known(_message(author, text, row))
    builder.merge_edits()
    return [builder.chat]


def _repaired(value: object) -> str:
    """Return the text that Meta wrote with each byte of UTF-8 as a character of its own."""
    text = string(value)
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def _sent_at(row: JsonObject) -> datetime | None:
    return stamps.from_epoch(row.get("timestamp_ms") or row.get("timestamp"), per_second=1000)


def _is_speech(row: JsonObject) -> bool:
    is_unsent = row.get("is_unsent") or row.get("isUnsent")
    return not (is_unsent or "call_duration" in row or row.get("type") in _NOT_SPEECH)


def _message(author: str, text: str, row: JsonObject) -> Message:
    files = tuple(
        attachment(string(file.get("uri")), kind)
        for key, kind in _KIND_BY_KEY.items()
        for file in records(row.get(key))
    )
    is_placeholder = wording.stands_for_media(text, author)
    if not files and (is_placeholder or "sticker" in row or ("share" in row and not text)):
        files = (Attachment(AttachmentKind.OTHER),)
    message = Message(author, "" if is_placeholder else text, _sent_at(row), attachments=files)
    strip_edit_mark(message)
    return message
