"""Find the arguments in a history: heated runs of remarks, joined across their pauses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from bot.transcript.chat import Message
from bot.transcript.selection.edges import widen
from bot.transcript.selection.remarks import (
    HOUR,
    Remark,
    count_turns,
    long_message_size,
    pause_between,
    read_remarks,
)
from bot.transcript.selection.windows import promising_windows

MOST_ARGUMENTS = 200
_ENOUGH_READ = 8_000  # messages, once there is an argument to show
_MOST_READ = 16_000

_LONG_PAUSE = 4 * HOUR
_LONGEST_PAUSE = 72 * HOUR
_COOLED_OFF = 3.5  # heat lost since its peak that ends a run
_LEAST_RUN_HEAT = 1.0
_LEAST_ARGUMENT_HEAT = 3.5
_LONGEST_DIGRESSION = 40  # remarks


def find_arguments(messages: Sequence[Message]) -> list[range]:
    """The positions of each argument in `messages`, latest first."""
    long_size = long_message_size(messages)
    found: list[range] = []
    read = 0
    for window in promising_windows(messages):
        remarks = read_remarks(messages, window, long_size)
        for argument in reversed(_arguments_among(remarks)):
            found.append(range(remarks[argument.start].index, remarks[argument[-1]].index + 1))
        read += len(window)
        if len(found) >= MOST_ARGUMENTS or read >= (_ENOUGH_READ if found else _MOST_READ):
            break
    return found[:MOST_ARGUMENTS]


def _arguments_among(remarks: Sequence[Remark]) -> list[range]:
    joined: list[range] = []
    for run in _heated_runs(remarks):
        if joined and _resumes(remarks, joined[-1], run):
            run = range(joined.pop().start, run.stop)
        joined.append(run)
    arguments: list[range] = []
    for run in joined:
        if arguments and run.stop <= arguments[-1].stop:
            continue
        if _is_argument(remarks[run.start : run.stop]):
            run = widen(remarks, run)
            while arguments and run.start < arguments[-1].stop:
                run = range(min(run.start, arguments.pop().start), run.stop)
            arguments.append(run)
    return arguments


def _heated_runs(remarks: Sequence[Remark]) -> Iterator[range]:
    """Stretches whose heat adds up, each ending at its peak. A long silence cools them."""
    start = stop = 0
    total = peak = 0.0
    for position, remark in enumerate(remarks):
        if remark.pause > _LONG_PAUSE:
            total -= 0.2
        if total <= 0 or peak - total > _COOLED_OFF or remark.pause > _LONGEST_PAUSE:
            if peak >= _LEAST_RUN_HEAT:
                yield range(start, stop)
            start, total, peak = position, 0.0, 0.0
        total += remark.heat
        if total > peak:
            stop, peak = position + 1, total
    if peak >= _LEAST_RUN_HEAT:
        yield range(start, stop)


def _resumes(remarks: Sequence[Remark], earlier: range, later: range) -> bool:
    """Whether the same people are back on the same subject after a pause or a digression."""
    pause = pause_between(remarks[earlier[-1]].message, remarks[later.start].message)
    if later.start - earlier.stop > _LONGEST_DIGRESSION or pause > _LONGEST_PAUSE:
        return False
    before = [remarks[position] for position in earlier[-60:]]
    after = [remarks[position] for position in later[:60]]
    ids = {remark.message.id for remark in before} - {None}
    if any(remark.message.reply_to in ids for remark in after):
        return True
    one, other = _subject(before), _subject(after)
    shared = len(one & other)
    return shared >= 2 and shared >= 0.1 * min(len(one), len(other))


def _subject(remarks: Sequence[Remark]) -> set[str]:
    return {stem for remark in remarks if remark.heat > 0 for stem in remark.subject}


def _is_argument(remarks: Sequence[Remark]) -> bool:
    heated = [remark for remark in remarks if remark.heat > 0]
    if sum(remark.heat for remark in heated) < _LEAST_ARGUMENT_HEAT:
        return False
    # One person's story, with the others saying "wow", is not an argument.
    lead = Counter(remark.author for remark in heated).most_common(1)[0][0]
    objections = [
        remark
        for remark in remarks
        if remark.author != lead and (remark.heat > 0 or _contention(remark) > 0)
    ]
    if len(objections) < 2 or count_turns(remarks) < 4:
        return False
    return fmean(map(_contention, heated)) >= 0


def _contention(remark: Remark) -> float:
    wording = remark.wording
    return min(wording.dispute, 2) + min(wording.reasoning, 2) / 2 - min(wording.small_talk, 2)
