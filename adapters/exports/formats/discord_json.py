"""DiscordChatExporter's JSON."""

import re

from adapters.exports import stamps
from adapters.exports.builder import ChatBuilder
from adapters.exports.document import Document, JsonObject, any_has, record, records, string
from adapters.exports.formats import discord_common as discord
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_SPEECH = ("Default", "Reply", "0", "19", "")
_NOTICE_KIND = re.compile(r"Recipient|Call|Channel|Guild|Thread|Poll|(?:[1-9]|1[0-8]|46)$")


def recognises(document: Document) -> bool:
    export = record(document.json)
    is_empty_channel = "guild" in export and export.get("messages") == []
    rows = [row for row in records(export.get("messages"))[:200] if record(row.get("author"))]
    return is_empty_channel or any_has(rows, "content", "timestamp")


def read(document: Document) -> list[Chat]:
    export = record(document.json)
    channel = record(export.get("channel"))
    builder = ChatBuilder("Discord", string(channel.get("name")))
    builder.chat.is_one_argument = "Thread" in string(channel.get("type"))
    guild_id, channel_id = string(record(export.get("guild")).get("id")), string(channel.get("id"))
    place = f"{'@me' if guild_id == '0' else guild_id}/{channel_id}"
    has_links = guild_id.isdigit() and channel_id.isdigit()
    for row in records(export.get("messages")):
        author = _person(builder, record(row.get("author")))
        reactors = (records(each.get("users")) for each in records(row.get("reactions")))
        for user in records(row.get("mentions")) + [user for each in reactors for user in each]:
            _person(builder, user)
        kind = string(row.get("type"))
        if record(row.get("author")).get("isBot") or (
            kind not in _SPEECH and _is_notice(kind, row)
        ):
            continue
        if kind not in _SPEECH:
            builder.add_known(Message(author, ""))
        else:
            message = _message(author, row)
            if has_links and message.id and message.id.isdigit():
                message.link = f"https://discord.com/channels/{place}/{message.id}"
            builder.add_known(message)
    return [discord.with_markup_resolved(builder.chat)]


def _is_notice(kind: str, row: JsonObject) -> bool:
    text = string(row.get("content"))
    return not text or discord.is_notice(text) or _NOTICE_KIND.match(kind) is not None


def _person(builder: ChatBuilder, user: JsonObject) -> str | None:
    if user.get("isBot") or not user:
        return None
    handle, id, nickname = (string(user.get(key)) for key in ("name", "id", "nickname"))
    return discord.user(builder, handle, id, nickname)


def _message(author: str | None, row: JsonObject) -> Message:
    reference, forward = record(row.get("reference")), record(row.get("forwardedMessage"))
    is_forward = bool(forward) or reference.get("type") == "Forward"
    files = records(row.get("attachments")) + records(forward.get("attachments"))
    return Message(
        author,
        string(row.get("content")) or string(forward.get("content")),
        stamps.from_iso(string(row.get("timestamp"))),
        id=string(row.get("id")) or None,
        reply_to=None if is_forward else string(reference.get("messageId")) or None,
        edited=bool(row.get("timestampEdited")),
        forwarded=is_forward,
        attachments=(
            *(discord.file_at(string(file.get("url") or file.get("fileName"))) for file in files),
            *(Attachment(AttachmentKind.OTHER) for _ in records(row.get("stickers"))),
        ),
    )
