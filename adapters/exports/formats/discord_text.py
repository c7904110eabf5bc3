"""DiscordChatExporter's plain text: a banner, then `[stamp] handle` above each message."""

import re

from adapters.exports import stamps
from adapters.exports.builder import ChatBuilder
from adapters.exports.document import Document
from adapters.exports.entries import Layout
from adapters.exports.formats import discord_common as discord
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_BANNER = re.compile(r"(?m)^={20,}[ \t]*\n+Guild: .*\n+Channel: (.*)")
_HEADER = rf"\[{stamps.STAMP}\] (?P<name>(?:(?!: ).){{1,80}}?)(?: \(pinned\))?\s*$"
_BETWEEN = r"(?:Guild|Channel|Topic|After|Before): |Exported [\d,.\s]+message\(s\)"
_BLOCK = re.compile(
    r"(?m)^\{(Attachments|Embed|Components|Stickers|Reactions|Forwarded Message)\} *$"
)


def recognises(document: Document) -> bool:
    if _BANNER.search(document.head[:2000]):
        return True
    lines = document.head_lines  # a part cut out of an export
    return bool(_BLOCK.search(document.head) and stamps.lazy_pattern(_HEADER)(lines[0]))


def read(document: Document) -> list[Chat]:
    banner = _BANNER.search(document.head[:2000])
    title = banner[1].rpartition(" / ")[2].strip() if banner else None
    layout = Layout("Discord", _HEADER, between=_BETWEEN, finish=_read_blocks, after_blank=True)
    return [discord.with_markup_resolved(layout.read_lines(document.lines(), title))]


def _read_blocks(builder: ChatBuilder, message: Message, header: re.Match[str]) -> None:
    discord.user(builder, header["name"])
    text, *blocks = _BLOCK.split(message.text)
    message.text = "" if discord.is_notice(text) else text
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
