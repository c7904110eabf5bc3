"""Builds a chat whose stamps are written for people, and so can only be read all together."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from adapters.exports.builder import ChatBuilder
from adapters.exports.timeline import Timeline
from bot.transcript.chat import Message

_EDITED = re.compile(r"\((?:edited|bearbeitet|modifié|editad[oa]|modificato|изменено)\)$")


class DatedBuilder(ChatBuilder):
    def __init__(self, source: str, title: str | None = None) -> None:
        super().__init__(source, title)
        self.timeline = Timeline()

    def add_at(self, message: Message, date: str | None, time: str | None) -> None:
        self.add(message)
        if time:
            self.timeline.note(message, date, time)


@contextmanager
def dated_builder(source: str, title: str | None = None) -> Iterator[DatedBuilder]:
    """A builder whose messages get their `sent_at` when the block ends."""
    builder = DatedBuilder(source, title)
    yield builder
    builder.timeline.apply()
    # Without dates there is no history to search: somebody copied just the argument.
    builder.chat.is_one_argument = not any(message.sent_at for message in builder.chat.messages)


def strip_edit_mark(message: Message) -> None:
    text = message.text.rstrip()
    if mark := _EDITED.search(text[-20:]):
        message.text, message.edited = text[: -len(mark[0])], True
