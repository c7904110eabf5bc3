"""Where in a long history it is worth reading the words.

Reading every message of a decade takes many seconds. The latest messages are always read; further
back, only the places where long messages cluster, which lengths alone reveal.
"""

from collections.abc import Iterator, Sequence

from bot.transcript.chat import Message
from bot.transcript.selection.remarks import pause_between, sample_texts

WINDOW = 5000  # messages read at once, and so the longest argument that can be found
_BLOCK = 8
_LONG_IN_BLOCK = 5
_MARGIN = 64


def promising_windows(messages: Sequence[Message]) -> Iterator[range]:
    """Runs of messages that do not overlap, latest first."""
    stop = _quiet_start(messages, len(messages))
    yield range(stop, len(messages))
    if not stop:
        return
    is_long = _long_flags(messages, stop)

    def last_cluster(low: int, high: int) -> int | None:
        for end in range(high, max(low, 0), -_BLOCK // 2):
            if is_long.count(1, max(end - _BLOCK, 0), end) >= _LONG_IN_BLOCK:
                return end
        return None

    while (end := last_cluster(0, stop)) is not None:
        stop = min(end + _MARGIN, stop)
        while stop - end < WINDOW and (earlier := last_cluster(end - 2 * _MARGIN, end - _BLOCK)):
            end = earlier
        start = max(end - _MARGIN, 0) if stop - end < WINDOW else _quiet_start(messages, stop)
        yield range(start, stop)
        stop = start


def _long_flags(messages: Sequence[Message], stop: int) -> bytes:
    lengths = sorted(map(len, sample_texts(messages))) or [0]
    long = min(max(lengths[len(lengths) * 4 // 5], lengths[len(lengths) // 2] * 3 // 2), 120)
    return bytes([len(message.text) > long for message in messages[:stop]])


def _quiet_start(messages: Sequence[Message], stop: int) -> int:
    """Start a full window after a long silence, so that it does not cut an argument in two."""
    if stop <= WINDOW:
        return 0
    starts = range(stop - WINDOW, stop - WINDOW * 4 // 5)
    return max(starts, key=lambda index: pause_between(messages[index - 1], messages[index]))
