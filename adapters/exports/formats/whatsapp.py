"""WhatsApp's text export from Android and iOS, and any pasted `[stamp] Name: text`."""

import re
from collections import Counter
from functools import cache

from adapters.exports import labels, stamps
from adapters.exports.builder import ChatBuilder, tidy_name
from adapters.exports.document import Document
from adapters.exports.entries import HeaderMatcher, first_header, split_entries
from adapters.exports.formats import telegram_paste
from adapters.exports.formats.whatsapp_body import read_body
from adapters.exports.pasted_headers import fold_pasted_messages
from adapters.exports.timeline import Timeline
from bot.transcript.chat import Chat, Message

_TIME_FIRST = rf"(?P<time>{stamps.TIME}){stamps.BETWEEN}(?P<date>{stamps.DATE})"
_REST = r"(?:(?P<name>.{1,100}?)(?::\s|：|:$))?(?P<body>.*)"
_MENTION = re.compile("@\u2068([^\u2068\u2069\n]{1,100})\u2069")
_OPEN_QUOTE = re.compile(r'[“«„‘「](?![^”»“’」]*[”»“’」])|^[^"]*(?:"[^"]*"[^"]*)*"[^"]*$')
_NOTICE_VERB = re.compile(
    r"\S (?:changed (?:the|this|their|to)|created (?:the )?(?:group|community)"
    r"|pinned a message"
    r"|hat (?:den|die|das) |cambió (?:el|la) |a (?:modifié|changé|créé) |ha (?:cambiato|modificato) "
    r"|(?:mudou|alterou) [oa] |изменила?\b)"
)


@cache
def _layouts() -> list[re.Pattern[str]]:
    return [
        re.compile(rf"\ufeff?{stamps.MARKS}{layout}{_REST}")
        for stamp in (stamps.STAMP, _TIME_FIRST)
        for layout in (
            rf"{stamp}{stamps.MARKS}\s[-–]\s",
            rf"\[{stamps.MARKS}{stamp}{stamps.MARKS}\]\s",
            rf"{stamp}:\s",  # iOS before 2018
        )
    ]


def find_headers(document: Document) -> int | None:
    found = _find_layout(document)
    return found[0] if found else None


def _find_layout(document: Document) -> tuple[int, re.Pattern[str]] | None:
    starts = [(first_header(document.head_lines, layout.match), layout) for layout in _layouts()]
    found = [(start, layout) for start, layout in starts if start is not None]
    if not found:
        return None
    start, layout = min(found, key=lambda each: each[0])
    headers = [header for line in document.head_lines if (header := layout.match(line))]
    names = [header["name"] for header in headers if header["name"]]
    is_new_chat = any("WhatsApp" in h["body"] or "end-to-end" in h["body"] for h in headers)
    if labels.are_log_levels(names) or (len(names) * 10 < len(headers) and not is_new_chat):
        return None
    return start, layout


def read(document: Document) -> list[Chat]:
    found = _find_layout(document)
    first = found and found[1].match(document.head_lines[found[0]])
    if not first:
        return []
    is_bracketed = "[" in first.string[: first.start("date")]
    has_seconds = len(stamps.numbers_in(first["time"])) == 3
    marks_notices = is_bracketed or has_seconds
    builder = ChatBuilder("pasted chat" if is_bracketed and not has_seconds else "WhatsApp")
    authors = _Authors(builder)
    timeline = Timeline()
    messages = builder.chat.messages
    for header, below in split_entries(document.lines(), _same_shape_as(first)):
        date, time, name, text = header.group("date", "time", "name", "body")
        if name is None or (author := authors[name]) is None:
            continue
        message = Message(author, "\n".join((text, *below)).strip() if below else text.strip())
        if "\u2068" in message.text:
            message.text = _MENTION.sub(authors.mention, message.text)
        if is_bracketed and message.text.startswith("["):  # Telegram is copied in this form too
            telegram_paste.read_tags(builder, message)
        read_body(message, marks_notices=marks_notices)
        if message.text or message.attachments:
            messages.append(message)
            timeline.note(message, date, time)
    timeline.apply()
    fold_pasted_messages(builder.chat)
    _drop_false_authors(builder.chat, authors.mentioned, first)
    return [builder.chat]


def _same_shape_as(first: re.Match[str]) -> HeaderMatcher:
    """An export stamps every message alike; a copied message has no seconds, or no year."""
    match = first.re.match

    @cache
    def parts(text: str) -> int:
        return len(stamps.numbers_in(text))

    date_parts, time_parts = parts(first["date"]), parts(first["time"])
    if date_parts < 3 or time_parts < 3:
        return match

    def match_header(line: str) -> re.Match[str] | None:
        header = match(line)
        if header and parts(header["time"]) == 3 and parts(header["date"]) == 3:
            return header
        return None

    return match_header


class _Authors(dict[str, str | None]):
    """The person behind each way a name is written; None where it is the start of a notice."""

    def __init__(self, builder: ChatBuilder) -> None:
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

    def _person(self, written: str) -> str:
        # "~" marks a name that its owner chose, shown for people who are not contacts.
        name = tidy_name(written).removeprefix("~").strip().replace("‑", "-") or "~"
        is_number = re.fullmatch(r"\+[\d ().-]{6,}", name)
        return self._builder.person(name, "", re.sub(r"\D", "", name) if is_number else "")


def _drop_false_authors(chat: Chat, mentioned: set[str], first: re.Match[str]) -> None:
    counts = Counter(message.author for message in chat.messages)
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
