"""Slack's export: `users.json`, and a folder for each channel with a file for each day."""

import posixpath
import re

from adapters.exports import stamps
from adapters.exports.builder import ChatBuilder, kind_of
from adapters.exports.document import Document, JsonObject, any_has, record, records, string
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_SPEECH = ("", "thread_broadcast", "reply_broadcast", "file_share", "me_message")
_DIRECT_MESSAGES = re.compile(r"D[0-9A-Z]{8,}")  # such folders have an id for a name
_MARKUP = re.compile(r"<([^<>|\s][^<>|\n]*)(?:\|([^<>\n]*))?>")


def recognises(document: Document) -> bool:
    return any(any_has(_rows(document), "ts", "text", key) for key in ("user", "type"))


def _rows(document: Document) -> object:
    """Return a day's list of messages, which the API and its tools wrap in an object."""
    return record(document.json).get("messages", document.json)


def read(document: Document) -> list[Chat]:
    channel = posixpath.basename(document.folder)
    builder = ChatBuilder("Slack", None if _DIRECT_MESSAGES.fullmatch(channel) else channel)
    rows = sorted(records(_rows(document)), key=_order)
    users = _Users(builder, document, rows)
    for row in rows:
        author = users.note(string(row.get("user")))
        for reaction in records(row.get("reactions")):
            users.note_all(reaction.get("users"))
        is_bot = "bot_id" in row and "client_msg_id" not in row
        if author and not is_bot and string(row.get("subtype")) in _SPEECH:
            builder.add(_message(users, author, row))
    return [builder.chat]


def _order(row: JsonObject) -> tuple[int, str]:
    ts = string(row.get("ts"))
    return len(ts.partition(".")[0]), ts


def _message(users: "_Users", author: str, row: JsonObject) -> Message:
    ts, thread = string(row.get("ts")), string(row.get("thread_ts"))
    text = _MARKUP.sub(users.resolve, string(row.get("text")))
    return Message(
        author,
        text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"),
        stamps.from_epoch(ts),
        id=ts or None,
        reply_to=thread if thread and thread != ts else None,
        edited="edited" in row,
        attachments=tuple(map(_attachment, records(row.get("files")))),
    )


def _attachment(file: JsonObject) -> Attachment:
    if file.get("subtype") == "slack_audio":
        return Attachment(AttachmentKind.VOICE)
    return Attachment(kind_of(string(file.get("name")), string(file.get("mimetype"))))


class _Users:
    """Adds people to the chat as they appear, and not the whole workspace."""

    def __init__(self, builder: ChatBuilder, document: Document, rows: list[JsonObject]) -> None:
        self._builder = builder
        above = posixpath.dirname(document.folder)
        self._directory = document.load_records(posixpath.join(above, "users.json"))
        if not self._directory:
            self._directory = document.load_records(posixpath.join(document.folder, "users.json"))
        self._profiles = {
            string(row.get("user")): record(row["user_profile"])
            for row in rows
            if "user_profile" in row
        }

    def note(self, id: str, label: str = "") -> str | None:
        user = self._directory.get(id, {})
        if not id or id == "USLACKBOT" or user.get("is_bot"):
            return None
        profile = record(user.get("profile")) or self._profiles.get(id, {})
        found = (
            *(profile.get("real_name"), user.get("real_name"), profile.get("display_name")),
            *(user.get("name"), profile.get("name"), label, profile.get("phone")),
        )
        # Unnamed here, a person may be named in another day's file, which is joined later.
        name, *aliases = [text for text in map(string, found) if text.strip()] or [id]
        return self._builder.person(name, id, *aliases)

    def note_all(self, ids: object) -> None:
        for id in map(string, ids if isinstance(ids, list) else ()):
            if id in self._directory:
                self.note(id)

    def resolve(self, markup: re.Match[str]) -> str:
        target, label = markup[1], markup[2] or ""
        if target.startswith("@"):
            id = self.note(target[1:], label)
            return f"@{self._builder.chat.people[id].name}" if id else "@bot"
        if target.startswith("#"):
            return f"#{label or 'channel'}"
        if target.startswith("!"):
            return label or f"@{target[1:].partition('^')[0]}"
        if target.startswith(("mailto:", "tel:")):
            return label or target.partition(":")[2]
        return f"{label} ({target})" if label and label not in target else label or target
