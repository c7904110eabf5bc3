"""The messages with buttons that come before a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from adapters.telegram.html import plain_message
from bot.text import count, one_line
from bot.transcript.excerpt import Excerpt
from bot.transcript.selection.chats import SeveralChatsError
from bot.views.scope import describe_candidate

BUTTON = r"^(judge|cancel|argument|chat):(\w+)(?::(\d+))?$"
_ARGUMENTS_SHOWN = 4
_CHATS_SHOWN = 10


@dataclass(frozen=True)
class Menu:
    html: str
    buttons: InlineKeyboardMarkup


def summary_menu(offer_id: str, summary: Sequence[str], excerpt: Excerpt) -> Menu:
    lines = [*summary, "Press Judge only if everyone in it agrees to that."]
    rows = [
        [
            InlineKeyboardButton("⚖️ Judge", callback_data=f"judge:{offer_id}"),
            InlineKeyboardButton("Cancel", callback_data=f"cancel:{offer_id}"),
        ]
    ]
    if others := _other_arguments(excerpt, offer_id):
        lines += ["", "Or pick another argument:", *others]
        rows.append(list(others.values()))
    return Menu(plain_message(lines), InlineKeyboardMarkup(rows))


def too_long_menu(offer_id: str, problem: str, excerpt: Excerpt) -> Menu:
    others = _other_arguments(excerpt, offer_id)
    lines = [problem, *(["", "Or pick another argument:", *others] if others else [])]
    return Menu(plain_message(lines), InlineKeyboardMarkup([list(others.values())] * bool(others)))


def chats_menu(offer_id: str, error: SeveralChatsError) -> Menu:
    lines = [f"This export holds {count(len(error.choices), 'chat')}. Which one?"]
    if len(error.choices) > _CHATS_SHOWN:
        lines.append("For one that is not listed, send the file with the caption “chat: its name”.")
    rows = [
        [
            InlineKeyboardButton(
                f"{choice.number}. {one_line(choice.title, 50)}",
                callback_data=f"chat:{offer_id}:{choice.number}",
            )
        ]
        for choice in error.choices[:_CHATS_SHOWN]
    ]
    return Menu(plain_message(lines), InlineKeyboardMarkup(rows))


def _other_arguments(excerpt: Excerpt, offer_id: str) -> dict[str, InlineKeyboardButton]:
    """Those around the one taken, so that pressing the oldest pages back through them all."""
    if excerpt.taken is None:
        return {}
    first = max(1, excerpt.taken - 1)
    others = [c for c in excerpt.candidates if c.number >= first and c.number != excerpt.taken]
    return {
        f"{other.number}. {describe_candidate(other)} · “{other.first_words}”": (
            InlineKeyboardButton(
                f"No. {other.number}", callback_data=f"argument:{offer_id}:{other.number}"
            )
        )
        for other in others[:_ARGUMENTS_SHOWN]
    }
