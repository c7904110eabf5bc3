"""`[stamp] Name` above the text: copied from Teams, or cut out of a Discord text export."""

import re

from adapters.exports import speaker_labels, stamps
from adapters.exports.document import Document
from adapters.exports.entries import first_header, split_entries
from adapters.exports.timeline import dated_builder
from bot.transcript.chat import Chat, Message

_HEADER = stamps.lazy_pattern(rf"\u200b?\[{stamps.LOOSE_STAMP}\] (?P<name>[^:<*]{{1,80}}?)\s*$")
_FURNITURE = re.compile(
    r"(?:(?:like|heart|laugh|surprised|sad|angry) \d+ ?)+|\(\d+ liked\)|Edited"
    r"|<https://teams\.microsoft\.com/\S+>"
)


def _header(line: str) -> re.Match[str] | None:
    header = _HEADER(line)
    return (
        header
        if header and speaker_labels.could_be_name(speaker_labels.bare_name(header["name"]))
        else None
    )


def find_headers(document: Document) -> int | None:
    lines = document.head_lines
    headers = {index for index, line in enumerate(lines) if _header(line)}
    # In a log, or among WhatsApp's notices, the next line has a stamp too.
    above_text = [i for i in headers if i + 1 < len(lines) and not lines[i + 1].startswith("[")]
    is_usual = len(above_text) >= max(2, len(headers) * 0.7)
    return first_header(lines, _header) if is_usual else None


def read(document: Document) -> list[Chat]:
    with dated_builder("pasted chat") as builder:
        for header, below in split_entries(document.lines(), _header):
            said = (line for line in below if not _FURNITURE.fullmatch(line.strip(" \u200b")))
            message = Message(
                builder.person(speaker_labels.bare_name(header["name"])), "\n".join(said)
            )
            builder.add_at(message, header["date"], header["time"])
    return [builder.chat]
