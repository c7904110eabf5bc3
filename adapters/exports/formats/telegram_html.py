"""Telegram Desktop's `messages.html`, `messages2.html` and so on."""

import re

from adapters.exports import stamps
from adapters.exports.builder import attachment
from adapters.exports.document import Document
from adapters.exports.html_elements import Element, elements
from adapters.exports.timeline import dated_builder
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_KIND_BY_CLASS = {
    "media_voice_message": AttachmentKind.VOICE,
    "photo_wrap": AttachmentKind.PICTURE,
    "media_photo": AttachmentKind.PICTURE,
    "animated_wrap": AttachmentKind.PICTURE,
    "video_file_wrap": AttachmentKind.VIDEO,
    "media_video": AttachmentKind.VIDEO,
}
_VIA_BOT = re.compile(r" via @\w+$")


def recognises(document: Document) -> bool:
    return "page_wrap" in document.head and bool(re.search(r'class="message \w', document.head))


def read(document: Document) -> list[Chat]:
    with dated_builder("Telegram") as builder:
        author, notices = None, set()
        for element in elements(document, lambda each: each.has("message", "page_header")):
            id = element.get("id").removeprefix("message")
            if element.has("page_header"):
                builder.chat.title = element.text() or None
            elif element.has("service"):
                notices.add(id)
            else:
                if name := _sender(element):  # "joined" messages inherit theirs
                    author = builder.person(name)
                message, stamp = _message(element, author, id, notices), element.find("date")
                builder.add_known(message)
                date, time = stamps.find_stamp(stamp.get("title") if stamp else "")
                builder.timeline.note(message, date, time)
    return [builder.chat]


def _sender(element: Element) -> str:
    """Return the sender's name, and not the one deeper down in a forward."""
    body = element.find("body")
    for child in body.children if body else ():
        if isinstance(child, Element) and child.has("from_name"):
            return _VIA_BOT.sub("", child.text("details"))
    return ""


def _message(element: Element, author: str | None, id: str, notices: set[str]) -> Message:
    rich = (each for each in element.walk() if "rich" in each.get("class"))
    text, reply = element.find("text") or next(rich, None), element.find("reply_to")
    links = " ".join(each.get("href") for each in reply.walk()) if reply else ""
    target = re.search(r"go_to_message(\d+)", links)
    return Message(
        author,
        text.text() if text else "",
        id=id or None,
        reply_to=target[1] if target and target[1] not in notices else None,
        forwarded=element.find("forwarded") is not None,
        attachments=_attachments(element),
    )


def _attachments(element: Element) -> tuple[Attachment, ...]:
    media = element.find("media_wrap")
    if not media:
        return ()
    parts = list(media.walk())
    kinds = (_KIND_BY_CLASS.get(name) for part in parts for name in part.classes)
    kind = next(filter(None, kinds), AttachmentKind.OTHER)
    if (title := media.find("title")) and title.text() == "Sticker":
        kind = AttachmentKind.OTHER
    return (attachment(next(filter(None, (part.get("href") for part in parts)), ""), kind),)
