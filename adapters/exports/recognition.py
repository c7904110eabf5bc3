"""The list of the formats that can be read, and the choice among them."""

from collections.abc import Callable
from dataclasses import dataclass

from adapters.exports.document import Document
from adapters.exports.formats import (
    captions,
    discord_csv,
    discord_html,
    discord_json,
    discord_paste,
    discord_text,
    element,
    imessage,
    line,
    messenger_html,
    messenger_json,
    messenger_paste,
    plain,
    qq,
    signal_backup,
    signal_export,
    slack_json,
    slack_paste,
    teams_paste,
    telegram_html,
    telegram_json,
    telegram_paste,
    whatsapp,
)
from adapters.exports.formats.text_layouts import LAYOUTS, WHATSAPP_MARKDOWN
from adapters.exports.other_texts import other_kind
from bot.transcript.chat import Chat

_TITLE_LINES = 10


@dataclass(frozen=True, slots=True)
class Format:
    read: Callable[[Document], list[Chat]]
    is_paged: bool = False  # one chat may be split over the files of a folder
    is_loose: bool = False  # not made by an exporter, so passed over beside a real export

    def read_chats(self, document: Document) -> list[Chat]:
        """Read the file, unless so little of it fits that it only resembled this format."""
        return [chat for chat in self.read(document) if not (self.is_loose and _is_misfit(chat))]


def _is_misfit(chat: Chat) -> bool:
    placed = (message.text.count("\n") + 1 for message in chat.messages)
    return chat.unplaced > _TITLE_LINES and chat.unplaced > _TITLE_LINES + 2 * sum(placed)


_Recogniser = Callable[[Document], bool]
_HeaderFinder = Callable[[Document], int | None]

_JSON: tuple[tuple[_Recogniser, Format], ...] = (
    (telegram_json.recognises, Format(telegram_json.read)),
    (discord_json.recognises, Format(discord_json.read, is_paged=True)),
    (messenger_json.recognises, Format(messenger_json.read, is_paged=True)),
    (slack_json.recognises, Format(slack_json.read, is_paged=True)),
    (signal_export.recognises_json, Format(signal_export.read_json)),
    (element.recognises_json, Format(element.read_json)),
)
_HTML: tuple[tuple[_Recogniser, Format], ...] = (
    (telegram_html.recognises, Format(telegram_html.read, is_paged=True)),
    (discord_html.recognises, Format(discord_html.read, is_paged=True)),
    (messenger_html.recognises, Format(messenger_html.read, is_paged=True)),
    (element.recognises_html, Format(element.read_html, is_paged=True)),
)
# Text that opens with a sign of its own.
_SIGNED: tuple[tuple[_Recogniser, Format], ...] = (
    (captions.recognises, Format(captions.read, is_loose=True)),
    (discord_csv.recognises, Format(discord_csv.read)),
    (discord_text.recognises, Format(discord_text.read, is_paged=True)),
    (line.recognises_spaced, Format(line.read_spaced)),
)
# Text known only by the headers of its messages. One chat may be pasted inside another, so the
# format whose headers start first wins, and among equals the one listed first.
_HEADED: tuple[tuple[_HeaderFinder, Format], ...] = (
    (signal_export.MARKDOWN.find_headers, Format(signal_export.read_markdown)),
    (signal_backup.LAYOUT.find_headers, Format(signal_backup.read)),
    (imessage.find_headers, Format(imessage.read)),
    (line.PHONE.find_headers, Format(line.PHONE.read)),
    (qq.LAYOUT.find_headers, Format(qq.read)),
    # Loose, because the same chat lies beside it as text.
    (WHATSAPP_MARKDOWN.find_headers, Format(WHATSAPP_MARKDOWN.read, is_loose=True)),
    *((each.find_headers, Format(each.read, is_loose=True)) for each in LAYOUTS),
    (teams_paste.find_headers, Format(teams_paste.LAYOUT.read, is_loose=True)),
    (whatsapp.find_headers, Format(whatsapp.read)),
    (telegram_paste.LAYOUT.find_headers, Format(telegram_paste.LAYOUT.read, is_loose=True)),
    (discord_paste.find_headers, Format(discord_paste.read, is_loose=True)),
    (messenger_paste.find_headers, Format(messenger_paste.read, is_loose=True)),
    (slack_paste.find_headers, Format(slack_paste.read, is_loose=True)),
)
_PLAIN = Format(plain.read, is_loose=True)


def recognise(document: Document) -> Format | None:
    candidates = _JSON if document.is_json else _HTML if document.is_html else _SIGNED
    for recognises, format in candidates:
        if recognises(document):
            return format
    if document.is_json or document.is_html:
        return None
    earliest: tuple[int, Format] | None = None
    for find_headers, format in _HEADED:
        start = find_headers(document)
        if start == 0:
            return format
        if start is not None and (earliest is None or start < earliest[0]):
            earliest = start, format
    # A few headers far down in a document are only its examples.
    if earliest and not (
        earliest[1].is_loose and earliest[0] > 3 and other_kind(document.head_lines)
    ):
        return earliest[1]
    return _PLAIN if plain.recognises(document) else None
