"""Messages copied from Telegram Desktop: `Name, [stamp]` above the text."""

import re

from adapters.exports import stamps
from adapters.exports.builder import ChatBuilder, tidy_name
from adapters.exports.document import Document
from adapters.exports.entries import first_header, split_entries
from adapters.exports.timeline import dated_builder
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_HEADER = stamps.lazy_pattern(
    rf"(?:> )?(?P<name>.{{1,130}}), \[{stamps.MARKS}{stamps.LOOSE_STAMP}{stamps.MARKS}\]:?\s*$"
)
_REPLY = re.compile(
    r"\[(?:In reply to|Als Antwort auf|Antwort an|En respuesta a|En réponse à|In risposta a"
    r"|Em resposta a|В ответ на|У відповідь) ?([^\]\n]{1,130})\]\s*(?:> (.*)\n\s*)?"
)
_IN_REPLY = " in reply to "
_FORWARD = re.compile(
    r"\[(?:Forwarded from|Weitergeleitet von|Reenviado de|Transféré de|Inoltrato da"
    r"|Encaminhad[ao] de|Переслано от|Переслано від) [^\]\n]{1,130}\]\s*"
)
# The app pads its own brackets with spaces; newer versions do not, and are known by their words.
_MEDIA = re.compile(
    r"\[(?: ([^\]\n]{1,200}) "
    r"|(Photo|Album|Video(?: message)?|Voice message|GIF|\S{0,8} ?Sticker))\]"
    r"(?:\n|$)"
)
_KIND_BY_WORD = {
    "photo": AttachmentKind.PICTURE,
    "album": AttachmentKind.PICTURE,
    "gif": AttachmentKind.PICTURE,
    "video": AttachmentKind.VIDEO,
    "voice": AttachmentKind.VOICE,
}


def find_headers(document: Document) -> int | None:
    return first_header(document.head_lines, _HEADER)


def read(document: Document) -> list[Chat]:
    with dated_builder("Telegram") as builder:
        for header, below in split_entries(document.lines(), _HEADER):
            message = Message(builder.person(header["name"]), "\n".join(below).strip())
            read_tags(builder, message)
            builder.add_at(message, header["date"], header["time"])
    return [builder.chat]


def move_reply_tags(names: list[str], texts: list[str]) -> None:
    """Rewrite "Ana in reply to Ben:" and its quotation as the tag that `read_tags` knows."""
    for index, name in enumerate(names):
        if name and _IN_REPLY in name:
            names[index], _, answered = name.partition(_IN_REPLY)
            texts[index] = f"[In reply to {answered}]\n{texts[index]}"


def read_tags(builder: ChatBuilder, message: Message, before: int | None = None) -> None:
    """Turn the bracketed lines that the app puts before the text into fields."""
    if forward := _FORWARD.match(message.text):
        message.forwarded, message.text = True, message.text[forward.end() :]
    if reply := _REPLY.match(message.text):
        message.reply_to = builder.find_reply_target(
            author=tidy_name(reply[1]), quote=reply[2] or "", before=before
        )
        message.text = message.text[reply.end() :]
    if media := _MEDIA.match(message.text):
        word = (media[1] or media[2]).partition(" ")[0].lower()
        message.attachments = (Attachment(_KIND_BY_WORD.get(word, AttachmentKind.OTHER)),)
        message.text = message.text[media.end() :]
