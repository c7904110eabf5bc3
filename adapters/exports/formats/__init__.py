"""Every format that can be read, one module each, and the choice among them."""

from collections.abc import Callable
from dataclasses import dataclass

from adapters.exports.document import Document
from adapters.exports.formats import plain, telegram_json, whatsapp
from bot.transcript.chat import Chat


@dataclass(frozen=True, slots=True)
class Format:
    read: Callable[[Document], list[Chat]]
    is_paged: bool = False  # one chat may be split over the files of a folder
    is_loose: bool = False  # not made by an exporter, so passed over beside a real export


_Recogniser = Callable[[Document], bool]
_HeaderFinder = Callable[[Document], int | None]

_JSON: tuple[tuple[_Recogniser, Format], ...] = (
    (telegram_json.recognises, Format(telegram_json.read)),
)
_HTML: tuple[tuple[_Recogniser, Format], ...] = ()
# Text that opens with a sign of its own.
_SIGNED: tuple[tuple[_Recogniser, Format], ...] = ()
# Text known only by the headers of its messages. One chat may be pasted inside another, so the
# format whose headers start first wins, and among equals the one listed first.
_HEADED: tuple[tuple[_HeaderFinder, Format], ...] = (
    (whatsapp.find_headers, Format(whatsapp.read)),
)
_PLAIN = Format(plain.read, is_loose=True)


def recognise(document: Document) -> Format | None:
    candidates = _JSON if document.is_json else _HTML if document.is_html else _SIGNED
    for recognises, format in candidates:
        if recognises(document):
            return format
    if document.is_json or document.is_html:
        return None
    starts = [(start, format) for find, format in _HEADED if (start := find(document)) is not None]
    if starts:
        return min(starts, key=lambda found: found[0])[1]
    return _PLAIN if plain.recognises(document) else None
