"""Messenger and Instagram downloads in HTML, which is what Meta offers first."""

from adapters.exports import stamps
from adapters.exports.builder import attachment, strip_edit_mark
from adapters.exports.document import Document
from adapters.exports.formats import messenger_wording as wording
from adapters.exports.html_elements import Element, elements
from adapters.exports.timeline import dated_builder
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

# Meta's class names are generated, but have held since 2022.
_BOX, _SENDER, _BODY, _STAMP, _REACTIONS = "_a6-g", "_a6-h", "_a6-p", "_a6-o", "_a6-q"


def recognises(document: Document) -> bool:
    # A whole download uses the same boxes for posts, likes and logins.
    is_elsewhere = document.folder and not document.path.rpartition("/")[2].startswith("message")
    return not is_elsewhere and document.contains(_BOX) and document.contains(_STAMP)


def read(document: Document) -> list[Chat]:
    found = list(elements(document, lambda each: each.has(_BOX) or each.tag == "title"))
    title = next((element.text() for element in found if element.tag == "title"), None)
    with dated_builder(
        "Instagram" if "instagram" in document.path else "Messenger", title
    ) as builder:
        for box in reversed(found):  # newest first
            sender, body, stamp = box.find(_SENDER), box.find(_BODY), box.find(_STAMP)
            if sender and body and stamp:
                message = _message(builder.person(sender.text()), body)
                strip_edit_mark(message)
                builder.add_at(message, *stamps.find_stamp(stamp.text()))
            elif body and stamp:
                builder.skip([body.text()])
    builder.merge_edits()
    return [builder.chat]


def _message(author: str, body: Element) -> Message:
    files = []
    for part in body.walk():
        if part.tag in ("img", "video", "audio"):
            kind = AttachmentKind.VOICE if part.tag == "audio" else None
            files.append(attachment(part.get("src"), kind))
            part.children.clear()  # "Click for video"
            part.attributes.clear()
    text = body.text(_REACTIONS)
    first_line = text.partition("\n")[0]  # a shared post's caption, or a call's length, follows
    if wording.stands_for_media(first_line, author):
        return Message(author, "", attachments=tuple(files) or (Attachment(AttachmentKind.OTHER),))
    return Message(
        author, "" if wording.is_notice(first_line, author) else text, attachments=tuple(files)
    )
