"""The window: the messages of a chat among which the clerk looks for the argument."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.transcript.chat import Message

LATEST_MESSAGES = 250
OLDER_MESSAGES = 100  # of an argument that the rules found before those
_MARGIN = 20


class Placed(NamedTuple):
    message: Message
    before: int  # text messages of the chat on each side of it
    after: int


@dataclass(frozen=True)
class Window:
    placed: tuple[Placed, ...] = ()  # oldest first
    is_fixed: bool = False  # the user chose the range, so it stands


def window_of(messages: Sequence[Message], taken: range, texts: int, *, is_fixed: bool) -> Window:
    """Take the latest messages, and the end of what the rules have `taken` if that is older.

    `texts` is the number of text messages in the chat.
    """
    if is_fixed:
        wanted = set(taken[-LATEST_MESSAGES:])
    else:
        everything = range(len(messages))
        around = everything[max(taken.start - _MARGIN, 0) : taken.stop + _MARGIN]
        wanted = {*around[-OLDER_MESSAGES:], *everything[-LATEST_MESSAGES:]}
    placed, after = [], 0
    for position in reversed(range(min(wanted), len(messages))):
        has_text = bool(messages[position].text)
        if position in wanted:
            placed.append(Placed(messages[position], texts - after - has_text, after))
        after += has_text
    return Window(tuple(reversed(placed)), is_fixed)
