"""WhatsApp's text export from Android and iOS, and any pasted `[stamp] Name: text`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from operator import attrgetter, not_

from adapters.exports import labels, stamps
from adapters.exports.builder import ChatBuilder, is_stand_in, tidy_name
from adapters.exports.document import Document
from adapters.exports.entries import first_header
from adapters.exports.formats import telegram_paste
from adapters.exports.formats import whatsapp_wording as wording
from adapters.exports.formats.whatsapp_body import find_app_words, read_body
from adapters.exports.pasted_headers import fold_pasted_messages
from adapters.exports.timeline import Timeline
from bot.transcript.chat import Chat, Message

# Each part tries its commonest form first, which halves the time on a long chat.
_DATE = rf"(?P<date>\d\d?[/.]\d\d?[/.]\d\d(?:\d\d)?(?=,)|{stamps.DATE})"
_TIME = rf"(?P<time>\d\d?+:\d\d(?::\d\d)?+(?: [AP]M)?+|{stamps.TIME})"
_BETWEEN = rf"(?:, |{stamps.BETWEEN})"
_NAME = r"(?:(?P<name>[^:：\n]{1,100}+|.{1,100}?)(?::(?:[^\S\n]|(?=\n|$))|：))?"
_HAS_SECONDS = r"(?=\D{0,20}\d\d?[:.]\d\d[:.]\d\d)"
_HAS_YEAR = r"(?!\d\d?[/.-]\d\d?[,\] ])"
_LAYOUTS = [
    layout.replace("STAMP", stamp)
    for stamp in (_DATE + _BETWEEN + _TIME, _TIME + _BETWEEN + _DATE)
    for layout in (
        rf"STAMP{stamps.MARKS}[^\S\n][-–][^\S\n]",
        rf"\[{stamps.MARKS}STAMP{stamps.MARKS}\][^\S\n]",
        r"STAMP:[^\S\n]",  # iOS before 2018
    )
]
_STARTS_WITH_STAMP = re.compile(r".{0,20}\d.{2,40}\d").match
_MENTION = re.compile("@\u2068([^\u2068\u2069\n]{1,100})\u2069")
_OPEN_QUOTE = re.compile(r'[“«„‘「](?![^”»“’」]*[”»“’」])|^[^"]*(?:"[^"]*"[^"]*)*"[^"]*$')
_NOTICE_VERB = re.compile(
    r"\S (?:changed (?:the|this|their|to)|created (?:the )?(?:group|community)|pinned a message"
    r"|hat (?:den|die|das) |cambió (?:el|la) |a (?:modifié|changé|créé) |(?:mudou|alterou) [oa] "
    r"|ha (?:cambiato|modificato) |изменила?\b)"
)


@dataclass(frozen=True, slots=True)
class _Layout:
    pattern: str
    start: int
    first: re.Match[str]

    @property
    def is_bracketed(self) -> bool:
        return "[" in self.first.string[: self.first.start("date")]

    @property
    def has_seconds(self) -> bool:
        return len(stamps.numbers_in(self.first["time"])) == 3


def find_headers(document: Document) -> int | None:
    layout = _find_layout(document.head_lines)
    return layout.start if layout else None


def _find_layout(lines: list[str]) -> _Layout | None:
    if not any(map(_STARTS_WITH_STAMP, lines)):
        return None
    best: _Layout | None = None
    for pattern in _LAYOUTS:
        match = re.compile(stamps.MARKS + pattern + _NAME).match
        start = first_header(lines, match)
        if start is not None and (best is None or start < best.start):
            headers = list(filter(None, map(match, lines)))
            best = _Layout(pattern, start, headers[0]) if _are_from_people(headers) else best
        if best and best.start == 0:
            break
    return best


def _are_from_people(headers: list[re.Match[str]]) -> bool:
    """A log has stamps too, but levels or nothing where the names would be."""
    names = [header["name"] for header in headers if header["name"]]
    has_notice = any(re.search("WhatsApp|end-to-end", header.string) for header in headers)
    return not labels.are_log_levels(names) and (len(names) * 10 >= len(headers) or has_notice)


def read(document: Document) -> list[Chat]:
    layout = _find_layout(document.head_lines)
    if not layout:
        return []
    is_pasted = layout.is_bracketed and not layout.has_seconds
    is_apple = layout.is_bracketed or layout.has_seconds
    builder = ChatBuilder("pasted chat" if is_pasted else "WhatsApp")
    chat, authors, timeline = builder.chat, _Authors(builder), Timeline()
    # Whole columns at a time: a loop over each of 400,000 lines takes three times as long.
    for dates, times, names, bodies in _columns(document, layout):
        texts = list(map(str.strip, bodies))
        messages = list(map(Message, map(authors.__getitem__, names), texts))
        timeline.note_all(messages, dates, times)
        offset = len(chat.messages)
        chat.messages += messages
        for notice in compress(texts, map(not_, names)):
            authors.note_members(notice)
        for index in find_app_words(texts, is_apple=is_apple):
            message = messages[index]
            if message.text.startswith("\u200e"):
                authors.note_members(message.text)
            if "\u2068" in message.text:
                message.text = _MENTION.sub(authors.mention, message.text)
            if is_pasted:  # Telegram is copied in this form too
                telegram_paste.read_tags(builder, message, before=offset + index)
            read_body(message, is_apple=is_apple)
    timeline.apply()
    fold_pasted_messages(chat)
    chat.messages = [m for m in chat.messages if m.author and (m.text or m.attachments)]
    _drop_false_authors(chat, authors.mentioned, layout.first)
    return [chat]


def _columns(document: Document, layout: _Layout) -> Iterator[list[list[str]]]:
    """The dates, times, names and bodies of successive stretches of the file."""
    pattern = layout.pattern
    # An export stamps every message alike, so a shorter stamp was copied into a message.
    if len(stamps.numbers_in(layout.first["date"])) == 3:
        pattern = pattern.replace(_DATE, _HAS_YEAR + _DATE)
    if layout.has_seconds:
        pattern = pattern.replace(_TIME, _HAS_SECONDS + _TIME)
    header = re.compile(rf"\n{stamps.MARKS}{pattern}{_NAME}")
    positions = [*(header.groupindex[name] for name in ("date", "time", "name")), 4]
    held: list[str] = []  # a stretch waits, because its last message may go on in the next
    overflow: list[str] = []
    for chunk in document.chunks():
        parts = header.split("\n" + chunk.removesuffix("\n"))
        overflow.append(parts[0])
        if len(parts) > 1:
            if held:
                held[-1] += "".join(overflow)
                yield [held[position::4] for position in positions]
            held, overflow = parts, []
    if held:
        held[-1] += "".join(overflow)
        yield [held[position::4] for position in positions]


class _Authors(dict[str | None, str | None]):
    """The person behind each way a name is written; None where it is the start of a notice."""

    def __init__(self, builder: ChatBuilder) -> None:
        super().__init__({None: None})
        self._builder = builder
        self.mentioned: set[str] = set()

    def __missing__(self, written: str) -> str | None:
        is_notice = _OPEN_QUOTE.search(written) or _NOTICE_VERB.search(written)
        self[written] = None if is_notice else self._person(written)
        return self[written]

    def mention(self, match: re.Match[str]) -> str:
        id = self._person(match[1])
        self.mentioned.add(id)
        return f"@{id}"

    def note_members(self, notice: str) -> None:
        if found := wording.MEMBERSHIP.fullmatch(notice):
            names = re.split(r",? (?:and|y|et|e|und) |, ", found["others"] or found["added"] or "")
            for name in (found["actor"], *names):
                is_name = labels.could_be_name(name) and labels.is_capitalised(name)
                if is_name and not is_stand_in(name):
                    self.mentioned.add(self._person(name))

    def _person(self, written: str) -> str:
        # "~" marks a name that its owner chose, shown for people who are not contacts.
        name = tidy_name(written).removeprefix("~").strip().replace("‑", "-") or "~"
        is_number = re.fullmatch(r"\+[\d ().-]{6,}", name)
        return self._builder.person(name, "", re.sub(r"\D", "", name) if is_number else "")


def _drop_false_authors(chat: Chat, mentioned: set[str], first: re.Match[str]) -> None:
    counts = Counter(map(attrgetter("author"), chat.messages))
    notices = {name for name, count in counts.items() if name and count < 3 and _acts(name, counts)}
    if notices:
        chat.messages = [message for message in chat.messages if message.author not in notices]
    # On iOS a group's own name signs its first notice.
    signer = tidy_name(first["name"] or "")
    if signer in chat.people and not counts[signer] and signer not in mentioned:
        chat.title = signer
        if len(counts) > 1:
            notices.add(signer)
    for name in notices:
        del chat.people[name]


def _acts(name: str, authors: Counter[str | None]) -> bool:
    """Whether this is an author doing something, as in "Ana set the topic to: …"."""
    words = name.split()
    return any(
        " ".join(words[:length]) in authors and all(map(str.islower, words[length : length + 3]))
        for length in range(1, len(words) - 2)
    )
