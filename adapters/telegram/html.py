"""Lays a view out as Telegram HTML, within its length limit and with all text escaped."""

import html
import re
from collections.abc import Sequence

from bot.text import WORD_JOINER, fit, unlinked
from bot.views.view import Card, Notice, Progress, View

_MOST_UNITS = 4096
_SECTION, _HEAD, _SMALL_PRINT, _CITATIONS = 720, 250, 900, 400  # 3 sections and 2 heads fit
_WINS = re.compile(r"(?<=win)(?=s)", re.IGNORECASE)


def html_for(view: View) -> str:
    match view:
        case Notice():
            return plain_message(view.text.splitlines())
        case Progress():
            return plain_message([f"⚖️ {view.text}…", view.bar]).strip()
        case Card():
            return _card(view)


def plain_message(lines: Sequence[str]) -> str:
    """Programs tell a verdict by the word "wins", so no other message may hold it."""
    return _block([_WINS.sub(WORD_JOINER, line) for line in lines], _MOST_UNITS)


def _card(card: Card) -> str:
    head = _block([card.tally, *(f"⚠️ {line}" for line in card.warnings)], _HEAD)
    parts = [f"⚖️ <b>{_block([card.headline], _HEAD)}</b>\n{head}"]
    for section in card.sections:
        part = f"<b>{section.title}</b>\n{_block(section.lines, _SECTION)}"
        if quotations := [f"{cited.author}: “{cited.quotation}”" for cited in section.citations]:
            part += f"\n<blockquote>{_block(quotations, _CITATIONS)}</blockquote>"
        parts.append(part)
    parts.append(f"<i>{_block(card.small_print, _SMALL_PRINT)}\n{card.footer}</i>")
    return "\n\n".join(parts)


def _block(lines: Sequence[str], limit: int) -> str:
    return html.escape(unlinked("\n".join(fit(lines, limit, _units))), quote=False)


def _units(line: str) -> int:
    return len(unlinked(line).encode("utf-16-le")) // 2
