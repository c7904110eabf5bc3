"""Conversations as silences divide them, for when there is no argument to search for or find."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from bot.transcript.chat import Message
from bot.transcript.selection.remarks import HOUR, is_spoken, pause_between
from bot.transcript.selection.windows import WINDOW

_SMALL_EXPORT = 20
_FEW_MESSAGES = 8  # too few to tell a stray from a late answer
_SMALL_PASTE = 60  # text without dates was copied out by someone who had already chosen it
_SITTING_PAUSE = 3 * HOUR
_DAY_PAUSE = 36 * HOUR
_FEWEST_TURNS = 4


def is_one_small_conversation(messages: Sequence[Message]) -> bool:
    if len(messages) > _SMALL_PASTE:
        return False
    if not any(message.sent_at for message in messages):
        return True
    spoken = list(filter(is_spoken, messages))
    longest = _DAY_PAUSE if len(spoken) <= _FEW_MESSAGES else _SITTING_PAUSE
    return len(spoken) <= _SMALL_EXPORT and all(
        pause_between(one, other) <= longest for one, other in pairwise(spoken)
    )


def is_nearly_all(messages: Sequence[Message], covered: int) -> bool:
    """Whether a chat is one sitting, with too little outside its arguments to be worth a cut."""
    return covered >= 0.85 * len(messages) and all(
        pause_between(one, other) <= HOUR for one, other in pairwise(messages)
    )


def latest_conversation(messages: Sequence[Message], people: Collection[str] = ()) -> range:
    """The latest real exchange, among all of `people` if any are given."""
    stop = len(messages)
    if people:
        last_words = {message.author: index for index, message in enumerate(messages)}
        stop = min(min(last_words[person] for person in people) + WINDOW // 2, stop)
    within = range(max(stop - WINDOW, 0), stop)
    for silence in (_SITTING_PAUSE, _DAY_PAUSE):
        for sitting in _sittings(messages, within, silence):
            authors = [messages[index].author for index in sitting if is_spoken(messages[index])]
            if people:
                authors = [author for author in authors if author in people]
            turns = 1 + sum(one != other for one, other in pairwise(authors))
            if turns >= _FEWEST_TURNS and set(people) <= set(authors):
                return sitting
    return within


def _sittings(messages: Sequence[Message], within: range, silence: float) -> Iterator[range]:
    """Latest first."""
    stop = within.stop
    for index in reversed(within):
        if index == within.start or pause_between(messages[index - 1], messages[index]) > silence:
            yield range(index, stop)
            stop = index
