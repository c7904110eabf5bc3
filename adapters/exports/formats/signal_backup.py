"""signalbackup-tools' text, and logs like it: `[stamp] <Name> text`."""

import posixpath
import re

from adapters.exports import stamps
from adapters.exports.builder import ChatBuilder, kind_of
from adapters.exports.document import Document
from adapters.exports.entries import first_header, split_entries
from adapters.exports.timeline import dated_builder
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_HEADER = stamps.lazy_pattern(
    rf"\[{stamps.STAMP}\] (?=\*\*\* |<)(?P<status>\*\*\* )?(?:<(?P<name>[^<>]{{1,100}})>(?: |$))?"
    r"(?P<body>.*)"
)
_FILE = re.compile(r'sent file(?: of type (\S+)| "(.*?)")?')
_REACTIONS = re.compile(r" \(((?:[^():;]{1,60}: [^\w\s()]{1,12}(?:[;,] )?){1,30})\)$")
_POLL = re.compile(r"Poll: .*\n +\[\d+\] ")


def find_headers(document: Document) -> int | None:
    return first_header(document.head_lines, _HEADER)


def read(document: Document) -> list[Chat]:
    title = re.fullmatch(r"(.*) \(_id\d+\)\.txt", posixpath.basename(document.path))
    with dated_builder("Signal", title and title[1]) as builder:
        for header, below in split_entries(document.lines(), _HEADER):
            if not header["name"]:
                continue
            text = _strip_reactions(builder, "\n".join((header["body"], *below)).strip())
            message = Message(builder.person(header["name"]), text)
            if header["status"]:
                file = _FILE.match(text)
                message.text = ""
                if file:
                    message.attachments = (Attachment(kind_of(file[2] or "", file[1] or "")),)
            elif _POLL.match(text):
                message.text, message.attachments = "", (Attachment(AttachmentKind.OTHER),)
            builder.add_at(message, header["date"], header["time"])
    return [builder.chat]


def _strip_reactions(builder: ChatBuilder, text: str) -> str:
    reactions = _REACTIONS.search(text[-2000:])
    if not reactions or reactions[1][-1].isascii():
        return text
    for reaction in re.split("[;,] ", reactions[1]):
        builder.bystander(reaction.partition(": ")[0])
    return text[: -len(reactions[0])]
