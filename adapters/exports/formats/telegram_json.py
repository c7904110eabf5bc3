"""Telegram Desktop's `result.json`: one chat, or a whole account."""

from functools import partial

from adapters.exports import rich_text, stamps
from adapters.exports.builder import ChatBuilder, attachment, kind_of
from adapters.exports.document import Document, JsonObject, any_has, items, record, records, string
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_KIND_BY_MEDIA_TYPE = {
    "voice_message": AttachmentKind.VOICE,
    "video_message": AttachmentKind.VIDEO,
    "video_file": AttachmentKind.VIDEO,
    "animation": AttachmentKind.PICTURE,
    "audio_file": AttachmentKind.OTHER,  # music
    "sticker": AttachmentKind.OTHER,
}
_WORDLESS = ("poll", "location_information", "contact_information", "game_title", "todo_list")


def recognises(document: Document) -> bool:
    return any(
        any_has(chat.get("messages"), "type", body, key)
        or (chat.get("messages") == [] and "type" in chat)
        for chat in _chats(record(document.json))
        for key in ("from", "from_id", "actor")
        for body in ("text", "rich_message")
    )


def read(document: Document) -> list[Chat]:
    export = record(document.json)
    owner = record(export.get("personal_information"))
    return [_read_chat(chat, owner) for chat in _chats(export)]


def _chats(export: JsonObject) -> list[JsonObject]:
    if "messages" in export:
        return [export]
    lists = (record(export.get(key)).get("list") for key in ("chats", "left_chats"))
    return [chat for chats in lists for chat in records(chats)]


def _read_chat(chat: JsonObject, owner: JsonObject) -> Chat:
    is_saved = chat.get("type") == "saved_messages"
    builder = ChatBuilder("Telegram", "Saved Messages" if is_saved else string(chat.get("name")))
    rows = records(chat.get("messages"))
    # In a forum every message "replies" to the notice that opened its topic.
    notices = {string(row.get("id")) for row in rows if row.get("type") == "service"}
    for row in rows:
        if row.get("type") == "service":
            _note_people(builder, row, "actor")
        elif "from" not in row and "from_id" not in row:
            builder.chat.unplaced += 1
        else:
            builder.add_known(_message(builder, row, notices))
    _note_members(builder, rows)
    if (owner_id := _user_id(owner.get("user_id"))) in builder.chat.people:
        builder.person(
            builder.chat.people[owner_id].name,
            owner_id,
            f"{string(owner.get('first_name'))} {string(owner.get('last_name'))}",
            string(owner.get("username")).lstrip("@"),
            string(owner.get("phone_number")),
        )
    return builder.chat


def _message(builder: ChatBuilder, row: JsonObject, notices: set[str]) -> Message:
    author = builder.person(string(row.get("from")), _user_id(row.get("from_id")))
    for reaction in records(row.get("reactions")):
        for reactor in records(reaction.get("recent")):
            _note_people(builder, reactor, "from")
    reply_to = string(row.get("reply_to_message_id"))
    is_linked = reply_to and reply_to not in notices and "reply_to_peer_id" not in row
    text, files = row.get("text"), _attachments(row)
    if "rich_message" in row or isinstance(text, list):
        unread = list(files)
        flatten = partial(rich_text.flatten, spell=partial(_mention, builder), unread=unread)
        text, files = flatten(row.get("rich_message")) or flatten(text), tuple(unread)
    return Message(
        author,
        string(text),
        stamps.from_iso(string(row.get("date"))) or stamps.from_epoch(row.get("date_unixtime")),
        id=string(row.get("id")) or None,
        reply_to=reply_to if is_linked else None,
        # A reaction also sets `edited`, and old exports fill it with 1970.
        edited=string(row.get("edited")) > "1971" and not row.get("reactions"),
        forwarded="forwarded_from" in row,
        attachments=files,
    )


def _user_id(value: object) -> str:
    """Return the id as `user123`, although old exports and mentions give the number alone."""
    text = string(value)
    return f"user{text}" if text.isdigit() else text


def _note_people(builder: ChatBuilder, row: JsonObject, key: str) -> None:
    id = _user_id(row.get(f"{key}_id"))
    if id.startswith("user") and (name := string(row.get(key))):
        builder.person(name, id)


def _note_members(builder: ChatBuilder, rows: list[JsonObject]) -> None:
    """Note the people whom notices list, by name alone, as added or removed."""
    known = {name for each in builder.chat.people.values() for name in (each.name, *each.aliases)}
    for row in rows:
        for name in map(string, items(row.get("members"))):
            if name and name not in known:
                builder.person(name)


def _mention(builder: ChatBuilder, entity: JsonObject) -> str | None:
    if entity.get("type") != "mention_name":
        return None
    text = rich_text.flatten(entity.get("text"), lambda _: None, [])
    if not text.strip("@ "):
        return text
    id = _user_id(entity.get("user_id"))
    known = builder.chat.people.get(id)
    name = known.name if known and known.named else text.lstrip("@")
    builder.person(name, id, text.lstrip("@"))
    return f"@{name}"


def _attachments(row: JsonObject) -> tuple[Attachment, ...]:
    if "photo" in row:
        return (attachment(_file(row["photo"]), AttachmentKind.PICTURE),)
    if "file" in row or "media_type" in row:
        file = _file(row.get("file"))
        kind = _KIND_BY_MEDIA_TYPE.get(string(row.get("media_type")))
        return (attachment(file, kind or kind_of(file, string(row.get("mime_type")))),)
    return (Attachment(AttachmentKind.OTHER),) if any(key in row for key in _WORDLESS) else ()


def _file(value: object) -> str:
    """Return the path, or "" for the note in brackets on a file that was not downloaded."""
    path = string(value)
    return "" if path.startswith("(") else path
