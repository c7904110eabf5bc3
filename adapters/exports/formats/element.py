"""Element's export of a Matrix room, as JSON or HTML. Its text is among the text layouts."""

import re

from adapters.exports import stamps
from adapters.exports.builder import ChatBuilder
from adapters.exports.document import Document, JsonObject, any_has, record, records, string
from adapters.exports.html_elements import Element, elements
from adapters.exports.media_words import kind_named
from adapters.exports.timeline import dated_builder
from bot.transcript.chat import Attachment, Chat, Message

_NOT_SPEECH = re.compile(r"m\.(?:reaction|notice|room\.redaction|call\.|key\.|poll\.(?:resp|end))")
_MEDIA = re.compile(r"m\.(?:image|video|audio|file|location|sticker)|.*\.poll\.start")
_MEDIA_CLASS = re.compile(r"mx_M(Image|Video|Audio|Voice|File|Sticker|Poll|Location)\w*Body")
_QUOTATION = re.compile(r"\A> (?:\* )?<@.*\n(?:>.*\n)*")


def recognises_json(document: Document) -> bool:
    return any_has(record(document.json).get("messages"), "sender", "origin_server_ts")


def read_json(document: Document) -> list[Chat]:
    export = record(document.json)
    builder = ChatBuilder("Element", string(export.get("room_name")))
    names: dict[str, str] = {}
    for event in records(export.get("messages")):
        content, sender = record(event.get("content")), string(event.get("sender"))
        kind = string(content.get("msgtype") or event.get("type"))
        if kind == "m.room.member" and (name := string(content.get("displayname"))):
            names[member := string(event.get("state_key")) or sender] = name
            _person(builder, member, name)
        elif content and "state_key" not in event and not _NOT_SPEECH.match(kind):
            message = _message(_person(builder, sender, names.get(sender, "")), kind, event)
            builder.add_known(message)
    return [builder.chat]


def _person(builder: ChatBuilder, id: str, name: str) -> str:
    handle = id.lstrip("@").partition(":")[0]
    return builder.person(handle if name in ("", id) else name, id, handle, id)


def _message(author: str, kind: str, event: JsonObject) -> Message:
    content = record(event.get("content"))
    relation = record(content.get("m.relates_to"))
    edit = record(record(record(event.get("unsigned")).get("m.relations")).get("m.replace"))
    latest = record(edit.get("content")).get("m.new_content") or content.get("m.new_content")
    text = _QUOTATION.sub("", string(record(latest or content).get("body")))
    is_media = _MEDIA.match(kind) is not None
    is_caption = is_media and content.get("filename", text) != text
    # An edit takes the id of the message that it replaces.
    id = (relation if relation.get("rel_type") == "m.replace" else event).get("event_id")
    return Message(
        author,
        text if kind in ("m.text", "m.emote") or is_caption else "",
        stamps.from_epoch(event.get("origin_server_ts"), per_second=1000),
        id=string(id) or None,
        reply_to=string(record(relation.get("m.in_reply_to")).get("event_id")) or None,
        edited=bool(latest or edit),
        attachments=(Attachment(kind_named(kind)),) if is_media else (),
    )


def recognises_html(document: Document) -> bool:
    return "mx_RoomView" in document.head


def read_html(document: Document) -> list[Chat]:
    with dated_builder("Element") as builder:
        author, day = None, None
        wanted = ("mx_EventTile", "mx_DateSeparator_dateHeading")
        for tile in elements(document, lambda each: each.has(*wanted)):
            if not tile.has("mx_EventTile"):
                day = stamps.find_stamp(f"{tile.text()} 00:00")[0]
                continue
            if name := tile.find("mx_DisambiguatedProfile_displayName"):  # or the one before
                avatar = tile.find("mx_BaseAvatar")
                author = _person(builder, avatar.get("title") if avatar else "", name.text())
            if tile.find(
                "mx_TextualEvent", "mx_EventTileBubble", "mx_RedactedBody", "mx_MNoticeBody"
            ):
                continue
            message, stamp = _tile_message(author, tile), tile.find("mx_MessageTimestamp")
            builder.add_known(message)
            builder.timeline.note(message, day, stamps.find_stamp(stamp.text() if stamp else "")[1])
    return [builder.chat]


def _tile_message(author: str | None, tile: Element) -> Message:
    body, reply = tile.find("mx_EventTile_body"), tile.find("mx_reply_anchor")
    media = _MEDIA_CLASS.search(" ".join(part.get("class") for part in tile.walk()))
    is_legible = not tile.find("mx_DecryptionFailureBody", "mx_UnknownBody")
    return Message(
        author,
        body.text("mx_BaseAvatar", "mx_EventTile_edited") if body and is_legible else "",
        id=tile.get("data-event-id") or tile.get("data-scroll-tokens") or None,
        reply_to=reply.get("href").removeprefix("#") if reply else None,
        edited=tile.find("mx_EventTile_edited") is not None,
        attachments=(Attachment(kind_named(media[1])),) if media else (),
    )
