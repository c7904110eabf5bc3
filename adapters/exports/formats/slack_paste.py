"""A name, then a time, then the text below: copied from Slack or Teams, or written by Otter."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from adapters.exports import speaker_labels, stamps
from adapters.exports.builder import strip_edit_mark, without_marks
from adapters.exports.document import Document
from adapters.exports.entries import headers_start
from adapters.exports.timeline import dated_builder
from bot.transcript.chat import Chat, Message

_WHEN = (
    rf"(?:[\[(]?{stamps.LOOSE_STAMP}[\])]?(?:\(https://\S+\))?"
    r"|\d+ \w+ ago|Just now)(?: Edited)?\s*$"
)
_ONE_LINE = stamps.lazy_pattern(rf"(?P<name>\S.{{0,90}}?)(?P<gap>\s{{1,9}}+(?:[-–·•] )?){_WHEN}")
_STAMP_LINE = stamps.lazy_pattern(
    rf"(?P<badge>APP|WORKFLOW|(?::[\w+'-]{{1,60}}:){{1,9}})?(?P<gap>\s{{0,9}}+){_WHEN}"
)
_MAY_HOLD_TIME = re.compile(r"\d[:.]\d\d|\d \w+ ago|Just now")
_STATUS = re.compile(r"(?::[\w+'-]{1,60}:){1,9}$")
_APP = re.compile(r"(?:APP|WORKFLOW)$")
_FURNITURE = re.compile(
    r"\d+ repl(?:y|ies)|Last reply .{1,40}|.{0,40}View thread|New|Also sent to the channel"
    r"|Edited|has context menu"
    r"|Transcribed by https://otter\.ai|\d+ \w+ reactions?\.?"
    r"|.{1,60} (?:started|stopped) transcription"
)
_NOTICE = re.compile(r"replied to a thread:.*|(?:has )?(?:joined|left) #[\w-]+.{0,80}|Edited")
_REACTION = re.compile(r"(?m)^(?::[\w+'-]{1,60}:){1,3}\n\d{1,4}$")


@dataclass(frozen=True, slots=True)
class _Header:
    start: int
    end: int
    name: str | None  # None above a further message by the same person
    stamp: re.Match[str]
    is_clear: bool  # set off in a way that a sentence ending in a time is not


def find_headers(document: Document) -> int | None:
    lines = document.head.split("\n")[:800]
    headers = [header for header in _headers(lines) if header.name]
    # In a timetable nothing stands under the times.
    with_text = sum(
        1 for header, following in pairwise(headers) if any(lines[header.end : following.start])
    )
    if with_text * 2 < max(1, len(headers) - 1):
        return None
    visible = [index for index, line in enumerate(lines) if line.strip()]
    starts = {header.start for header in headers}
    found = [position for position, index in enumerate(visible) if index in starts]
    return headers_start([lines[index] for index in visible], found)


def read(document: Document) -> list[Chat]:
    lines = list(document.lines())
    headers = _headers(lines)
    ends = [header.start for header in headers[1:]] + [len(lines)]
    with dated_builder("pasted chat") as builder:
        author, day = None, None
        first = next((header.start for header in headers if header.name), len(lines))
        builder.skip(line for line in lines[:first] if not stamps.is_day_heading(line))
        for header, end in zip(headers, ends, strict=False):
            if header.name:
                author = None if _APP.search(header.name) else builder.person(header.name)
            above = filter(stamps.is_day_heading, lines[max(0, header.start - 3) : header.start])
            day = header.stamp["date"] or next(above, day)
            if author:
                message = _message(author, lines[header.end : end])
                builder.add_at(message, day, header.stamp["time"] if header.name else None)
    for earlier, later in pairwise(builder.chat.messages):
        later.sent_at = later.sent_at or earlier.sent_at  # Slack drops AM and PM from follow-ups
    return [builder.chat]


def _headers(lines: list[str]) -> list[_Header]:
    found = list(_candidates(lines))
    counts = Counter(header.name for header in found)
    clear = {header.name for header in found if header.is_clear}
    headers = []
    for header in found:
        stands_alone = header.start <= 0 or not lines[header.start - 1].strip()
        is_likely = not clear and (counts[header.name] > 1 or stands_alone)
        if header.name in clear or (is_likely and speaker_labels.is_capitalised(header.name or "")):
            headers.append(header)
        elif _STAMP_LINE(lines[header.end - 1]) and header.end < len(lines):
            headers.append(_Header(header.end - 1, header.end, None, header.stamp, False))
    return headers


def _candidates(lines: list[str]) -> Iterator[_Header]:
    for index, line in enumerate(lines):
        if len(line) > 200 or not _MAY_HOLD_TIME.search(line):
            continue
        if stamp := _STAMP_LINE(line):
            yield _under_name(lines, index, stamp)
        elif (stamp := _ONE_LINE(line)) and (name := _name(stamp["name"])):
            gap = stamp["gap"]
            is_clear = gap in ("\t", " · ") or gap.startswith("  ") or "[" in line
            yield _Header(index, index + 1, name, stamp, is_clear)


def _under_name(lines: list[str], index: int, stamp: re.Match[str]) -> _Header:
    start = index - 1
    if start > 0 and (_STATUS.fullmatch(lines[start].strip()) or not lines[start].strip()):
        start -= 1
    name = _name(lines[start]) if start >= 0 else None
    if name and start > 0 and lines[start - 1].rstrip().endswith(f" by {name}"):
        return _Header(start - 1, index + 1, name, stamp, True)  # Teams' preview for screen readers
    if name and _APP.search(stamp["badge"] or ""):
        name += " APP"
    return _Header(start, index + 1, name, stamp, bool(name and stamp["gap"]))


def _name(text: str) -> str | None:
    name = _STATUS.sub("", without_marks(text[:200]).strip()).strip(" *")
    if name.startswith("[") and name.endswith("]"):  # Zoom's saved captions
        name = name[1:-1]
    name = re.sub(r" [Tt]o (?:Everyone|Hosts and panelists)$", "", name)  # Zoom's chat
    is_sentence = name.endswith((".", ",", ":")) and not re.search(r"\b[A-Z]r?\.$", name)
    return (
        name
        if speaker_labels.could_be_name(name) and not is_sentence and ": " not in name
        else None
    )


def _message(author: str, lines: list[str]) -> Message:
    first, *rest = "\n".join(lines).strip().split("\n")
    rest = [
        line
        for line in rest
        if not (_FURNITURE.fullmatch(line.strip()) or stamps.is_day_heading(line))
    ]
    said = rest if _NOTICE.fullmatch(first) else [first, *rest]
    message = Message(author, _REACTION.sub("", "\n".join(said)))
    strip_edit_mark(message)
    return message
