"""Slack's export: `users.json`, and a folder for each channel with a file for each day."""

import html
import posixpath
import re
from collections import defaultdict
from itertools import product

from adapters.exports import rich_text, stamps
from adapters.exports.builder import ChatBuilder, kind_of
from adapters.exports.document import Document, JsonObject, any_has, record, records, string
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_SPEECH = ("", "thread_broadcast", "reply_broadcast", "file_share", "me_message")
_NOTICE = re.compile(
    r"channel_|group_|bot_|app_|sh_room|huddle|reminder|tombstone|(?:un)?pinned|message_|joiner"
)
_DIRECT_MESSAGES = re.compile(r"D[0-9A-Z]{8,}")  # such folders have an id for a name
_MARKUP = re.compile(r"<([^<>|\s][^<>|\n]*)(?:\|([^<>\n]*))?>")
_MARKUP_BY_TYPE = {
    **{"user": "<@{user_id}>", "channel": "<#{channel_id}>", "broadcast": "<!{range}>"},
    **{
        "usergroup": "<!group>",
        "link": "<{url}|{text}>",
        "emoji": ":{name}:",
        "date": "{fallback}",
    },
}
_NO_TEXT = "This content can't be displayed."


def recognises(document: Document) -> bool:
    pairs = product(("text", "blocks"), ("user", "type"))
    return any(any_has(_rows(document), "ts", *keys) for keys in pairs)


def _rows(document: Document) -> object:
    """Return a day's list of messages, which the API and its tools wrap in an object."""
    return record(document.json).get("messages", document.json)


def read(document: Document) -> list[Chat]:
    channel = posixpath.basename(document.folder)
    builder = ChatBuilder("Slack", None if _DIRECT_MESSAGES.fullmatch(channel) else channel)
    rows = sorted(records(_rows(document)), key=_order)
    users = _Users(builder, document, rows)
    for row in rows:
        if row.get("subtype") == "message_changed":
            row = record(row.get("message")) or row
        author, subtype = users.note(string(row.get("user"))), string(row.get("subtype"))
        for reaction in records(row.get("reactions")):
            users.note_all(reaction.get("users"))
        is_bot = ("bot_id" in row and "client_msg_id" not in row) or (
            row.get("user") and not author
        )
        if not (is_bot or _NOTICE.match(subtype)):
            is_speech = subtype in _SPEECH
            builder.add_known(_message(users, author, row) if is_speech else Message(author, ""))
    return [builder.chat]


def _order(row: JsonObject) -> tuple[int, str]:
    ts = string(row.get("ts"))
    return len(ts.partition(".")[0]), ts


def _message(users: "_Users", author: str | None, row: JsonObject) -> Message:
    ts, thread = string(row.get("ts")), string(row.get("thread_ts"))
    files = list(map(_attachment, records(row.get("files"))))
    text, is_forward = _text(users, row, files), False
    for each in records(row.get("attachments")):
        if each.get("is_share") and not text:
            text, is_forward = _text(users, each, files), True
        elif each.get("is_share"):  # under a comment, it is what the comment answers
            thread = string(each.get("ts")) or thread
            files.append(Attachment(AttachmentKind.OTHER))
        elif each.keys() <= {"id", "blocks", "fallback"}:  # a table, not a link's preview
            text += f"\n{_text(users, each, files)}"
    return Message(
        author,
        text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"),
        stamps.from_epoch(ts),
        id=ts or None,
        reply_to=thread if thread and thread != ts else None,
        edited="edited" in row,
        forwarded=is_forward,
        attachments=tuple(files),
    )


def _text(users: "_Users", row: JsonObject, files: list[Attachment]) -> str:
    """Return the words. Where there are blocks, `text` repeats them, sums them up or is empty."""
    text = string(row.get("text"))
    nested = (record(each.get("message")) for each in records(row.get("message_blocks")))
    blocks = [block for each in (row, *nested) for block in records(each.get("blocks"))]
    if text in ("", _NO_TEXT) or any(block.get("type") != "rich_text" for block in blocks):
        text = rich_text.flatten({"blocks": blocks}, _as_markup, files) or text
    return _MARKUP.sub(users.resolve, text)


def _as_markup(node: JsonObject) -> str | None:
    """Write an element of a block as `text` would have it."""
    kind = string(node.get("type"))
    if kind in ("text", "raw_text", "plain_text"):
        return html.escape(string(node.get("text")), quote=False)
    form = _MARKUP_BY_TYPE.get(kind)
    return form and form.format_map(defaultdict(str, {k: string(v) for k, v in node.items()}))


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
