"""signal-export's `chat.md` and `data.json`."""

import posixpath
import re
from itertools import takewhile

from adapters.exports import stamps
from adapters.exports.builder import ChatBuilder, attachment
from adapters.exports.document import Document, any_has, items, records, string
from adapters.exports.entries import first_header, split_entries
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_HEADER = re.compile(r"\[(\d{4}-\d\d-\d\d),? (\d\d:\d\d(?::\d\d)?)\] (.{1,100}?):(?: |$)(.*)").match
# WhatsApp on a Swedish iPhone has the same headers, but none of these.
_OWN_SIGNS = re.compile(r"(?m)\] Me:|^\(- .* -\)|\]\(\./media/|\S  $|: ?\n+>")
_REACTIONS = re.compile(r"(?m)^\(- (.{1,2000}?) -\)")
_STICKER = re.compile(r"(?m)^\(\( .{1,12} \)\)|\[.{0,12}\]\(\.\./exported_stickers/[^)\s]{1,200}\)")
_FILE = re.compile(r"!?\[[^\[\]\n]{0,255}\]\((?:\./)?(media/[^\n]{1,300}?)\)(?=\s|$|!|\[)")
_NOTICE = re.compile(
    r"\(This message was deleted\)|(?:Incoming|Outgoing|Missed|Unanswered|Declined|Group)"
    r"(?: voice| video| group)? call(?: \([^()]{1,30}\))?"
)


def find_headers(document: Document) -> int | None:
    is_signal = "\u200e" not in document.head and _OWN_SIGNS.search(document.head)
    return first_header(document.head_lines, _HEADER) if is_signal else None


def read_markdown(document: Document) -> list[Chat]:
    builder = ChatBuilder("Signal", posixpath.basename(document.folder))
    for header, below in split_entries(document.lines(), _HEADER):
        date, time, name, first = header.groups()
        # A reply's quotation starts under its header; a ">" that somebody typed starts beside it.
        lines = "\n".join(below).lstrip("\n").split("\n") if not first.strip() else []
        quoted = list(takewhile(lambda line: line.startswith(">"), lines))
        body = "\n".join(lines[len(quoted) :] if quoted else (first, *below))
        for reactions in _REACTIONS.findall(body):
            for reaction in reactions.split(", "):
                builder.bystander(reaction.rpartition(": ")[0])
        body, stickers = _STICKER.subn("", _REACTIONS.sub("", body))
        files = [attachment(path, encoded=True) for path in _FILE.findall(body)]
        message = Message(
            builder.person(name), _FILE.sub("", body), stamps.from_iso(f"{date} {time}")
        )
        _add(builder, message, "\n".join(quoted), files, has_sticker=stickers > 0)
    return [builder.chat]


def recognises_json(document: Document) -> bool:
    return any_has(_rows(document), "date", "sender", "body")


def _rows(document: Document) -> list[object]:
    return items(document.json) or [document.json]


def read_json(document: Document) -> list[Chat]:
    builder = ChatBuilder("Signal", posixpath.basename(document.folder))
    for row in records(_rows(document)):
        author = builder.person(string(row.get("sender")))
        for reaction in items(row.get("reactions")):
            builder.bystander(string(next(iter(items(reaction)), "")))
        if not (row.get("deleted") or row.get("call")):
            message = Message(
                author, string(row.get("body")), stamps.from_iso(string(row.get("date")))
            )
            paths = (string(file.get("path")) for file in records(row.get("attachments")))
            files = [attachment(path, encoded=True) for path in paths]
            _add(
                builder,
                message,
                string(row.get("quote")),
                files,
                has_sticker=bool(row.get("sticker")),
            )
    return [builder.chat]


def _add(
    builder: ChatBuilder,
    message: Message,
    quote: str,
    files: list[Attachment],
    *,
    has_sticker: bool,
) -> None:
    if not _NOTICE.fullmatch(message.text.strip()):
        message.reply_to = builder.find_reply_target(quote=re.sub(r"(?m)^>", "", quote))
        message.attachments = (
            (*files, Attachment(AttachmentKind.OTHER)) if has_sticker else (*files,)
        )
        builder.add(message)
