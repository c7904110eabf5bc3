"""Runs of heated remarks, joined across the pauses and digressions of one argument."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from bot.transcript.selection.remarks import HOUR, LONGEST_PAUSE, Remark, count_turns, pause_between

_COOLED_OFF = 2.5  # heat lost since its peak that ends a run
_LEAST_HEAT = 0.3
_LONGEST_DIGRESSION = 40  # remarks
_SHORT_DIGRESSION = 10
_NEXT_DAY = 26 * HOUR
_COMPARED = 40  # remarks on each side of a break


def heated_runs(remarks: Sequence[Remark]) -> list[range]:
    """Positions in `remarks`, in order."""
    runs: list[range] = []
    for piece in _pieces(remarks):
        # A digression can be warm enough to be a run itself, so look past the last few.
        for back in range(1, min(len(runs), 3) + 1):
            if _resumes(remarks, runs[-back], piece):
                piece = range(runs[-back].start, piece.stop)
                del runs[-back:]
                break
        runs.append(piece)
    return runs


def _pieces(remarks: Sequence[Remark]) -> Iterator[range]:
    """Stretches of one sitting whose heat adds up, each ending at its peak."""
    start = stop = 0
    total = peak = 0.0
    for position, remark in enumerate(remarks):
        if total <= 0 or peak - total > _COOLED_OFF or remark.opens_sitting:
            if peak >= _LEAST_HEAT:
                yield range(start, stop)
            start, total, peak = position, 0.0, 0.0
        total += remark.heat
        if total > peak:
            stop, peak = position + 1, total
    if peak >= _LEAST_HEAT:
        yield range(start, stop)


def _resumes(remarks: Sequence[Remark], earlier: range, later: range) -> bool:
    """Whether `later` goes on with what `earlier` was about."""
    digression = later.start - earlier.stop
    pause = pause_between(remarks[earlier[-1]].message, remarks[later.start].message)
    if digression > _LONGEST_DIGRESSION or pause > LONGEST_PAUSE:
        return False
    before = [remarks[position] for position in earlier[-_COMPARED:]]
    after = [remarks[position] for position in later[:_COMPARED]]
    ids = {remark.message.id for remark in before} - {None}
    if any(remark.message.reply_to in ids for remark in after):
        return True
    tone = min(fmean([remark.tone for remark in side]) for side in (before, after))
    if tone < -0.1:
        return False
    one, other = _subject(before), _subject(after)
    shared = len(one & other)
    if shared >= max(2, 0.1 * min(len(one), len(other))):
        return True
    # People rarely repeat much of their wording, so the same pair still at it is evidence too.
    speakers = sorted((_speakers(before), _speakers(after)), key=len)
    if pause > _NEXT_DAY or digression > _SHORT_DIGRESSION or not speakers[0] <= speakers[1]:
        return False
    shorter = min(before, after, key=len)
    if len(shorter) <= 3 and digression <= (2 if count_turns(shorter) == 1 else 6):
        return True
    heat = min(fmean([max(one.heat, 0) for one in side]) for side in (before, after))
    return heat >= (0.35 if shared else 0.5) or tone >= (0.05 if shared else 0.2)


def _subject(remarks: Sequence[Remark]) -> set[str]:
    return {stem for remark in remarks if remark.heat > 0 for stem in remark.subject}


def _speakers(remarks: Sequence[Remark]) -> set[str | None]:
    return {remark.author for remark in remarks if remark.heat > 0}
