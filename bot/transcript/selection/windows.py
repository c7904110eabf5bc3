"""Where in a long history it is worth reading the words.

Reading every message of a decade takes many seconds. The latest messages are always read; further
back, only the places where long or unusual messages cluster, which shows without reading them.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import attrgetter

from bot.transcript.chat import Message
from bot.transcript.selection.remarks import pause_between, routine_texts

WINDOW = 5000  # messages read at once, and so the longest argument that can be found
_OLDER_WINDOW = 1500
_BLOCK = 8
_NOTABLE_IN_BLOCK = 5
_MARGIN = 32


def promising_windows(messages: Sequence[Message], sample: Sequence[int]) -> Iterator[range]:
    """Yield the runs of messages that are worth reading, latest first and without overlap."""
    stop = _quiet_start(messages, len(messages), WINDOW)
    yield range(stop, len(messages))
    if not stop:
        return
    is_notable = _notable_flags(messages, stop, sample)

    def last_cluster(low: int, high: int) -> int | None:
        for end in range(high, max(low, 0), -_BLOCK // 2):
            if is_notable.count(1, max(end - _BLOCK, 0), end) >= _NOTABLE_IN_BLOCK:
                return end
        return None

    while (end := last_cluster(0, stop)) is not None:
        stop = min(end + _MARGIN, stop)
        start = _quiet_start(messages, stop, _OLDER_WINDOW)
        while end > start and (earlier := last_cluster(end - 2 * _MARGIN, end - _BLOCK)):
            end = earlier
        start = max(end - _BLOCK - _MARGIN, start)
        yield range(start, stop)
        stop = start


def _notable_flags(messages: Sequence[Message], stop: int, sample: Sequence[int]) -> bytes:
    """Flag the messages that stand out: long ones, or any new one in a chat that repeats itself."""
    routine = routine_texts(messages, sample)
    lengths = sorted(len(messages[index].text) for index in sample) or [0]
    long = min(max(lengths[len(lengths) * 4 // 5], lengths[len(lengths) // 2] * 3 // 2), 120)
    repeats = sum(messages[index].text in routine for index in sample)
    # The first of each routine text is no repeat: "home at 6" does not give away "home at 7".
    if repeats - len(routine) > 0.8 * len(sample):
        long = 0
    texts = map(attrgetter("text"), islice(messages, stop))
    return bytes([len(text) > long and text not in routine for text in texts])


def _quiet_start(messages: Sequence[Message], stop: int, size: int) -> int:
    """Start a full window after a long silence, so that it does not cut an argument in two."""
    if stop <= size:
        return 0
    starts = range(stop - size, stop - size * 9 // 10)
    return max(starts, key=lambda index: pause_between(messages[index - 1], messages[index]))
