"""DiscordChatExporter's plain text: a banner, then `[stamp] handle` above each message."""

import re

from adapters.exports import stamps
from adapters.exports.document import Document
from adapters.exports.entries import split_entries
from adapters.exports.formats import discord_common as discord
from adapters.exports.timeline import dated_builder
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_BANNER = re.compile(r"(?m)^={20,}[ \t]*\n+Guild: .*\n+Channel: (.*)")
_HEADER = stamps.lazy_pattern(
    rf"\[{stamps.STAMP}\] (?P<name>(?:(?!: ).){{1,80}}?)(?: \(pinned\))?\s*$"
)
_BLOCK = re.compile(
    r"(?m)^\{(Attachments|Embed|Components|Stickers|Reactions|Forwarded Message)\} *$"
)
_FOOTER = re.compile(r"(?m)^={20,} *\n+Exported [\d,.\s]+message\(s\)")


def recognises(document: Document) -> bool:
    if _BANNER.search(document.head[:2000]):
        return True
    lines = document.head_lines  # a part cut out of an export
    return bool(lines and _HEADER(lines[0]) and _BLOCK.search(document.head))


def read(document: Document) -> list[Chat]:
    banner = _BANNER.search(document.head[:2000])
    title = banner[1].rpartition(" / ")[2].strip() if banner else None
    with dated_builder("Discord", title) as builder:
        for header, below in split_entries(document.lines(), _HEADER, after_blank=True):
            body = _FOOTER.split("\n".join(below))[0]
            message = _message(discord.user(builder, header["name"]), body)
            builder.add_at(message, header["date"], header["time"])
    discord.resolve_markup(builder)
    return [builder.chat]


def _message(author: str, body: str) -> Message:
    text, *blocks = _BLOCK.split(body)
    message = Message(author, "" if discord.is_notice(text) else text)
    files: list[Attachment] = []
    for name, content in zip(blocks[::2], blocks[1::2], strict=True):
        if name == "Attachments":
            files += map(discord.file_at, filter(str.strip, content.split("\n")))
        elif name == "Stickers":
            files.append(Attachment(AttachmentKind.OTHER))
        elif name == "Forwarded Message":
            message.forwarded = True
            message.text = content.partition("\nOriginally sent: ")[0]
    message.attachments = tuple(files)
    return message
