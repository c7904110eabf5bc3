"""Short ways to feed the readers and to look at what they return."""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

from adapters.exports.reader import read_export
from bot.transcript.chat import Chat

SAMPLES = Path(__file__).with_name("samples")


def read_one(content: object) -> Chat:
    [chat] = read_export(to_bytes(content))
    return chat


def to_bytes(content: object) -> bytes:
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def said(chat: Chat) -> list[tuple[str | None, str]]:
    """The name and the words of each message that has words."""
    return [
        (chat.people[message.author].name if message.author else None, message.text)
        for message in chat.messages
        if message.text
    ]


def kinds(chat: Chat) -> list[str]:
    return [each.kind for message in chat.messages for each in message.attachments]


def replies(chat: Chat) -> dict[str, str]:
    """The text of each reply, with the text that it answers."""
    texts = {message.id: message.text for message in chat.messages}
    return {message.text: texts[message.reply_to] for message in chat.messages if message.reply_to}


def zipped(files: Mapping[str, object]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, to_bytes(content))
    return buffer.getvalue()
