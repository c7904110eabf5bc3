"""Gives back to its sender a piece of chat that was pasted, stamps and all, into a message."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from bot.transcript.chat import Chat, Message

_LONGEST_PASTE = 30
_REACH = 300  # messages searched for the original
_CLOCK_SLACK = timedelta(hours=26)  # time zones and late delivery also put stamps out of order


def fold_pasted_messages(chat: Chat) -> None:
    """Stamps that fall back and then recover are suspect, but need a second sign."""
    messages = chat.messages
    dips = list(_dips(messages))
    if not dips:
        return
    elsewhere = Counter(message.author for message in messages)
    elsewhere.subtract(messages[index].author for dip in dips for index in dip)
    folded: set[int] = set()
    for dip in dips:
        if _is_paste(messages, dip, elsewhere):
            quoted = (f"{messages[index].author}: {messages[index].text}" for index in dip)
            host = messages[dip.start - 1]
            host.text = "\n".join((host.text, *quoted)).strip()
            folded.update(dip)
    chat.messages = [message for index, message in enumerate(messages) if index not in folded]


def _dips(messages: list[Message]) -> Iterator[range]:
    """Each short run of messages that are older than the one before the run."""
    latest, start = None, None
    for index, message in enumerate(messages):
        if (moment := message.sent_at) is None:
            continue
        if latest is None or moment >= latest:
            if start is not None:
                yield range(start, index)
            latest, start = moment, None
        elif start is None:
            start = index
        elif index - start >= _LONGEST_PASTE:  # the clock was put back for good
            latest, start = moment, None
    if start is not None:
        yield range(start, len(messages))


def _is_paste(messages: list[Message], dip: range, elsewhere: Counter[str | None]) -> bool:
    host, first = messages[dip.start - 1], messages[dip.start]
    if not (host.sent_at and first.sent_at):
        return False
    if any(
        earlier.sent_at == first.sent_at and earlier.text == first.text != ""
        for earlier in messages[max(0, dip.start - _REACH) : dip.start]
    ):
        return True
    is_old = host.sent_at - first.sent_at > _CLOCK_SLACK
    is_stranger = elsewhere[first.author] == 0 and dip.stop < len(messages)
    return is_old and (is_stranger or host.text.endswith((":", "：")))
