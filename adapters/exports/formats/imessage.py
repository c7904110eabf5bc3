"""imessage-exporter's text: a stamp, the sender and the text, each on its own line."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass

from adapters.exports.builder import ChatBuilder, attachment
from adapters.exports.document import Document
from adapters.exports.entries import first_header, split_entries
from adapters.exports.timeline import dated_builder
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_STAMP = r"(?P<date>[A-Z][a-z]{2} \d\d?, \d{4}) {1,2}(?P<time>\d\d?:\d\d:\d\d\s[AP]M)"
_HEADER = re.compile(rf"(?P<indent> {{0,16}}){_STAMP}(?: \((?:Read|Delivered)[^()]*\))?\s*$").match
_STAMPED_LINE = re.compile(rf"{_STAMP} +").match  # an announcement, or an edit's first version
_EDIT = re.compile(r"Edited .{1,80}? later: ").match
_REACTION = re.compile(
    r"(?:Loved|Liked|Disliked|Laughed|Emphasized|Questioned|\W{1,12}) by (.+)|Sticker "
)
_FILE = re.compile(
    r"(?:[A-Z]:\\|~?/|attachments[/\\])[^\n]*[/\\][^/\\\n]+\.\w{2,30}|[\w -]+\.(?i:heic|caf)"
)
_APP_WORDS = re.compile(
    r"This message responded to an earlier message\.|Attachment (?:missing|does not exist)!"
    r"|(?:St(?:art|opp)ed sharing|Shared) location!"
    r"|Sent with (?:Confetti|Echo|Fireworks|Balloons|Heart|Lasers|Shooting Start?|Sparkles"
    r"|Spotlight|Love|Celebration|Slam|Loud|Gentle|Invisible Ink)"
    r"|\S+(?: \S+){0,3} (?:deleted a message\."
    r"|unsent (?:a|this) message(?: part)?(?:!| .{1,60} after sending!))"
)
_CALL = re.compile(r"(?:SharePlay Message|FaceTime(?: Audio| Video)?)\n(?:[A-Z]\w+ ?){1,3}(?:\n|$)")
_WORDLESS = re.compile(
    r"((?:\w+ )?Sticker from .{1,80}: )|Unable to format \w+ message|.* are not yet supported!$"
)
# Sent by SMS; the message that it repeats may be older than the export.
_TAPBACK = re.compile(
    r"(?:Loved|Liked|Disliked|Laughed at|Emphasi[sz]ed|Questioned) "
    r"(?:“(?s:.{25,})”|an? (?:image|attachment|movie|video|audio message))"
)
_DELETED = "This message was deleted from the conversation!"


@dataclass(frozen=True, slots=True)
class _PrintedMessage:
    date: str
    time: str
    sender: str
    lines: list[str]
    is_nested: bool

    @property
    def key(self) -> tuple[str, ...]:
        return self.date, self.time, self.sender, *self.lines[:1]


def find_headers(document: Document) -> int | None:
    lines = document.head_lines
    start = first_header(lines, _HEADER)
    return 0 if start is not None and _STAMPED_LINE(lines[0]) else start


def read(document: Document) -> list[Chat]:
    (_, above), *printed = split_entries(document.lines(), _HEADER)
    entries = list(_entries(printed))
    # A threaded reply is printed under its parent and again in its own place.
    in_place = {entry.key for entry in entries if not entry.is_nested}
    parents: dict[tuple[str, ...], str] = {}
    title = posixpath.splitext(posixpath.basename(document.path))[0]
    with dated_builder("iMessage", title) as builder:
        builder.skip(line for line in above if not _STAMPED_LINE(line))
        parent = ""
        for number, entry in enumerate(entries):
            if not entry.is_nested:
                parent = f"#{number}"
            else:
                parents[entry.key] = parent
                if entry.key in in_place:
                    continue
            if _DELETED not in entry.lines:
                message = _message(builder, entry)
                message.id, message.reply_to = f"#{number}", parents.get(entry.key) or None
                builder.add_at(message, entry.date, entry.time)
    return [builder.chat]


def _entries(printed: list[tuple[re.Match[str] | None, list[str]]]) -> Iterator[_PrintedMessage]:
    for header, below in printed:
        lines = "\n".join(below).strip().split("\n")
        is_nested = bool(header and header["indent"])
        sender, *rest = (line.strip() if is_nested else line.rstrip() for line in lines)
        if header and sender:
            yield _PrintedMessage(header["date"], header["time"], sender, rest, is_nested)


def _message(builder: ChatBuilder, entry: _PrintedMessage) -> Message:
    message = Message(builder.person(entry.sender), "")
    said: list[str] = []
    files: list[Attachment] = []
    in_reactions = False
    for index, line in enumerate(entry.lines):
        if line in ("Reactions:", "Tapbacks:"):
            in_reactions = True
        elif in_reactions and (reaction := _REACTION.match(line.strip())):
            builder.bystander(reaction[1] or "")
        elif stamp := _STAMPED_LINE(line):
            if index and not entry.lines[index - 1]:
                break  # an announcement, after the message's end
            said.append(line[stamp.end() :] if index == 0 else line)
        elif edit := _EDIT(line):
            said, message.edited = [line[edit.end() :]], True
        elif len(line) < 500 and _FILE.fullmatch(line):
            files.append(attachment(line))
        elif wordless := _WORDLESS.match(line):
            files.append(
                Attachment(AttachmentKind.OTHER if wordless[1] else AttachmentKind.UNKNOWN)
            )
        elif not _APP_WORDS.fullmatch(line):
            said.append(line.removeprefix("Transcription: ") if files else line)
    text, message.attachments = "\n".join(said).strip(), tuple(files)
    message.text = "" if _CALL.fullmatch(text) or _TAPBACK.fullmatch(text) else text
    return message
