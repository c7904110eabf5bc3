"""Gives back to its sender a piece of chat that was pasted, stamps and all, into a message."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import islice, pairwise
from operator import attrgetter, gt

from bot.transcript.chat import Chat, Message

# Takes the messages, a suspect run of them, and how often each author writes outside such runs.
_Judge = Callable[[list[Message], range, Counter[str | None]], bool]

_LONGEST_PASTE = 30
_REACH = 300  # messages searched for the original
_CLOCK_SLACK = timedelta(hours=26)  # time zones and late delivery also put stamps out of order


def fold_pasted_messages(chat: Chat) -> None:
    """Move pasted messages into the message that they were pasted in.

    Stamps that jump and then recover are suspect, but need a second sign. Messages without an
    author are lines that would otherwise be taken for notices.
    """
    moments = list(filter(None, map(attrgetter("sent_at"), chat.messages)))
    if any(map(gt, moments, islice(moments, 1, None))):
        _fold(chat, list(_spikes(chat.messages)), _is_by_strangers)
        _fold(chat, list(_dips(chat.messages)), _is_old_paste)


def _fold(chat: Chat, runs: list[range], is_paste: _Judge) -> None:
    if not runs:
        return
    messages = chat.messages
    elsewhere = Counter(map(attrgetter("author"), messages))
    elsewhere.subtract(messages[index].author for run in runs for index in run)
    elsewhere[None] = 0
    folded: set[int] = set()
    for run in runs:
        host = messages[run.start - 1]
        if host.author and run.start - 1 not in folded and is_paste(messages, run, elsewhere):
            quoted = (": ".join(filter(None, (messages[i].author, messages[i].text))) for i in run)
            host.text = "\n".join((host.text, *quoted)).strip()
            folded.update(run)
    chat.messages = [message for index, message in enumerate(messages) if index not in folded]


def _spikes(messages: list[Message]) -> Iterator[range]:
    """Yield each short run dated well after the messages on both sides, as in a pasted agenda."""
    for end, (before, after) in enumerate(pairwise(map(attrgetter("sent_at"), messages)), 1):
        if before and after and before > after and before - after > _CLOCK_SLACK:
            for start in range(end - 1, max(0, end - _LONGEST_PASTE), -1):
                if (messages[start - 1].sent_at or before) <= after:
                    yield range(start, end)
                    break


def _is_by_strangers(messages: list[Message], run: range, elsewhere: Counter[str | None]) -> bool:
    return not any(elsewhere[messages[index].author] for index in run)


def _dips(messages: list[Message]) -> Iterator[range]:
    """Yield each short run of messages that are older than the one before the run."""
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


def _is_old_paste(messages: list[Message], dip: range, elsewhere: Counter[str | None]) -> bool:
    host, first = messages[dip.start - 1], messages[dip.start]
    if not (host.sent_at and first.sent_at):
        return False
    for index in reversed(range(max(0, dip.start - _REACH), dip.start)):
        earlier = messages[index]
        if earlier.sent_at == first.sent_at and earlier.text == first.text != "":
            return True
        if earlier.sent_at and earlier.sent_at < first.sent_at:
            break
    is_old = host.sent_at - first.sent_at > _CLOCK_SLACK
    is_stranger = elsewhere[first.author] == 0 and (dip.stop < len(messages) or not first.author)
    return is_old and (is_stranger or host.text.endswith((":", "：")))
