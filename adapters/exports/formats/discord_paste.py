"""Messages copied from Discord: `Name — stamp` above the text."""

import re
from collections.abc import Iterable, Iterator

from adapters.exports import stamps
from adapters.exports.builder import strip_edit_mark
from adapters.exports.document import Document
from adapters.exports.entries import first_header, split_entries
from adapters.exports.timeline import dated_builder
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_STAMP = rf"—\s{stamps.LOOSE_STAMP}\s*$"
_HEADER = stamps.lazy_pattern(rf"(?P<name>[^—\s][^—]{{0,160}}?)\s{_STAMP}")
_LONE_STAMP = stamps.lazy_pattern(rf"(?:Role icon, [^—]{{1,100}}|\s{{0,3}}){_STAMP}")
_FOLLOW_UP = stamps.lazy_pattern(rf"\[(?P<time>{stamps.TIME})\]\s*$")
_BADGE = re.compile(r"\s*(?:\[[^\]]{1,8}\],?|OP|APP|BOT|Role icon, .*)?\s*")
_TRAILING_BADGES = re.compile(r"Role icon, .*|(?: ?\[[^\]]{1,8}\],?| OP| APP| BOT){1,4} *$")
_BOT = re.compile(r"\b(?:APP|BOT)\b")
_SENTENCE = re.compile(r"\S \S+ .*[a-z]{2}[.!]$")
_MEDIA = {"Image": AttachmentKind.PICTURE, "GIF": AttachmentKind.PICTURE}


def find_headers(document: Document) -> int | None:
    return first_header(_join_headers(document.head_lines), _HEADER)


def read(document: Document) -> list[Chat]:
    lines = _join_headers(document.lines())
    with dated_builder("Discord") as builder:
        for header, below in split_entries(lines, _HEADER):
            builder.skip(() if header else below)
            if not header or _BOT.search(header["name"]):
                continue
            if _SENTENCE.search(header["name"]):  # a notice, which is stamped as a name is
                builder.skip(below)
                continue
            author = builder.person(_TRAILING_BADGES.sub("", header["name"]) or header["name"])
            for time, part in _follow_ups(below):
                date = None if time else header["date"]
                builder.add_at(_message(author, part), date, time or header["time"])
    return [builder.chat]


def _join_headers(lines: Iterable[str]) -> list[str]:
    """Rejoin each header that a server tag or a badge has split over several lines."""
    joined: list[str] = []
    for line in lines:
        if _LONE_STAMP(line) and not (joined and _HEADER(joined[-1])):
            parts = [line.strip()]
            while len(joined) > 1 and len(parts) < 6 and _BADGE.fullmatch(joined[-1][:200]):
                parts.append(joined.pop().strip())
            parts += (joined.pop().strip() for _ in joined[-1:])
            line = " ".join(filter(None, reversed(parts)))
        joined.append(line)
    return joined


def _follow_ups(lines: list[str]) -> Iterator[tuple[str | None, list[str]]]:
    time, start = None, 0
    for index, line in enumerate(lines):
        if follow_up := _FOLLOW_UP(line):
            yield time, lines[start:index]
            time, start = follow_up["time"], index + 1
    yield time, lines[start:]


def _message(author: str, lines: list[str]) -> Message:
    if len(lines) > 1 and stamps.is_day_heading(lines[-1]):
        lines = lines[:-1]
    said = (line for line in lines if line not in _MEDIA)
    message = Message(
        author,
        "\n".join(said),
        attachments=tuple(Attachment(_MEDIA[line]) for line in lines if line in _MEDIA),
    )
    strip_edit_mark(message)
    return message
