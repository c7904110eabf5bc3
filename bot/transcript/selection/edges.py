"""Widen an argument's heated core to its opening claim and its last word.

Both are often short and calm, so heat alone would cut them off.
"""

from collections.abc import Sequence
from statistics import fmean, median

from bot.transcript.selection.remarks import HOUR, MINUTE, Remark

_REACH = 4  # unrelated remarks that may lie between the core and something that belongs to it
_LONGEST_WAIT = 24 * HOUR


def widen(remarks: Sequence[Remark], core: range) -> range:
    inside = remarks[core.start : core.stop]
    pace = median(remark.pause for remark in inside[1:])
    silence = max(20 * MINUTE, 4 * pace)
    start, stop = core.start, core.stop
    while start > 0 and remarks[start].pause <= silence:
        start -= 1
    while stop < len(remarks) and remarks[stop].pause <= silence:
        stop += 1
    if not _is_more_of_the_same(remarks[start : core.start], inside):
        start = core.start
    if not _is_more_of_the_same(remarks[core.stop : stop], inside):
        stop = core.stop
    return range(_opening(remarks, start, inside, silence), _ending(remarks, stop, inside, silence))


def _is_more_of_the_same(rest: Sequence[Remark], inside: Sequence[Remark]) -> bool:
    """Whether the rest of a sitting gives no reason to be left out."""
    if len(rest) <= 2:
        return not any(remark.wording.small_talk or remark.is_routine for remark in rest)
    own = {stem for remark in inside for stem in remark.wording.stems}
    other = {stem for remark in rest for stem in remark.wording.stems}
    if len(own & other) > 0.6 * min(len(own), len(other)) > 0:
        return True
    return fmean(one.heat for one in inside) - fmean(one.heat for one in rest) < 0.5


def _opening(
    remarks: Sequence[Remark], start: int, inside: Sequence[Remark], silence: float
) -> int:
    subject = {stem for remark in inside[:12] for stem in remark.subject}
    answered = {remark.message.reply_to for remark in inside} - {None}
    debaters = {remark.author for remark in inside}
    first = position = start
    waited = 0.0
    while position > 0 and first - position < _REACH:
        waited += remarks[position].pause
        position -= 1
        remark = remarks[position]
        if waited > max(_LONGEST_WAIT, silence):
            break
        # What the core's first remark objects to, whatever words it uses.
        provokes = (
            position == start - 1
            and remark.author in debaters
            and remark.author != remarks[start].author
            and waited <= silence
            and not _is_chatter(remark)
        )
        if provokes or remark.message.id in answered or _is_about(remark, subject):
            first, waited = position, 0.0
    return first


def _ending(remarks: Sequence[Remark], stop: int, inside: Sequence[Remark], silence: float) -> int:
    subject = {stem for remark in inside for stem in remark.subject}
    ids = {remark.message.id for remark in inside} - {None}
    debaters = {remark.author for remark in inside if remark.heat > 0}
    end = stop
    waited = 0.0
    unanswered = remarks[stop - 1].author
    for position in range(stop, len(remarks)):
        remark = remarks[position]
        waited += remark.pause
        if position - end >= _REACH or waited > max(_LONGEST_WAIT, silence):
            break
        if remark.author not in debaters:
            continue
        # The answer to the core's last point, whatever words it uses.
        answers = unanswered not in (None, remark.author) and waited <= silence
        if remark.author != unanswered:
            unanswered = None
        if (
            (answers and not _is_chatter(remark))
            or (remark.wording.closes and not remark.is_routine)
            or remark.message.reply_to in ids
            or _is_about(remark, subject)
        ):
            end, waited = position + 1, 0.0
    return end


def _is_chatter(remark: Remark) -> bool:
    return remark.wording.small_talk > remark.wording.dispute + remark.wording.closes


def _is_about(remark: Remark, subject: set[str]) -> bool:
    shared = len(subject.intersection(remark.subject))
    needed = max(1 + _is_chatter(remark), len(remark.subject) / 4)
    return shared >= needed and not remark.is_routine
