"""Messages copied from Messenger's web page, with the labels meant for screen readers."""

import re
from itertools import groupby

from adapters.exports import stamps
from adapters.exports.builder import ChatBuilder
from adapters.exports.document import Document
from bot.transcript.chat import Chat, Message

_END = "Enter"  # follows each message
_REPLY = re.compile(r"(.{1,60}) replied to .{1,60}")
_STAMP = stamps.lazy_pattern(rf"{stamps.LOOSE_STAMP}$")
_RECEIPT = re.compile(
    r"(?:Sent|Delivered|Seen)(?: \d+\w ago| by .{1,80})?|Edited|Original message:"
)


def find_headers(document: Document) -> int | None:
    lines = [line.strip() for line in document.head_lines]
    return 0 if lines.count(_END) >= 2 and "You sent" in lines else None


def read(document: Document) -> list[Chat]:
    builder = ChatBuilder("Messenger")
    builder.chat.is_one_argument = True
    lines = (line.strip() for line in document.lines() if line.strip())
    author = None
    for is_end, group in groupby(lines, lambda line: line == _END):
        row = [line for line in group if not (_STAMP(line) or _RECEIPT.fullmatch(line))]
        if is_end or not row:
            continue
        reply_to = None
        if len(row) > 1:
            label, *row = row
            if (reply := _REPLY.fullmatch(label)) and len(row) > 1:
                label, reply_to = reply[1], builder.find_reply_target(quote=row.pop(0))
            if len(row) > 1 and row[0].startswith(label):  # the picture's caption repeats the name
                label = row.pop(0) if len(row[0].split()) <= 4 else label
            author = builder.person(label.removesuffix(" sent"), label.partition(" ")[0])
        if author:
            builder.add(Message(author, "\n".join(row), reply_to=reply_to))
        else:
            builder.skip(row)
    return [builder.chat]
