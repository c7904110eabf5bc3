"""Widen an argument's heated core to its opening claim and its last word.

Both are often short and calm, so heat alone would cut them off. In doubt a remark is taken: jurors
can ignore chatter, but not what they never saw.
"""

from collections.abc import Sequence
from statistics import fmean, median

from bot.transcript.selection.remarks import HOUR, MINUTE, Remark

_EARLIER, _LATER = -1, 1
_REACH = 5  # unrelated remarks that may lie between the core and something that belongs to it
_STRIDE = 60  # remarks compared with the core at a time
_LONGEST_WAIT = 24 * HOUR


def widen(remarks: Sequence[Remark], core: range, floor: int) -> range:
    """Return the core's range, widened to the argument's first and last remarks.

    `floor` is where the argument before ends; one that passes it has joined it.
    """
    edges = _Edges(remarks, core, floor)
    return range(edges.extend(core.start, _EARLIER), edges.extend(core[-1], _LATER) + 1)


class _Edges:
    def __init__(self, remarks: Sequence[Remark], core: range, floor: int) -> None:
        self._remarks = remarks
        self._bounds = range(max(floor - 1, 0), len(remarks))
        inside = remarks[core.start : core.stop]
        self._silence = max(20 * MINUTE, 4 * median(remark.pause for remark in inside[1:]))
        self._debaters = {remark.author for remark in inside if remark.heat > 0}
        own = [remark for remark in inside if remark.author in self._debaters]
        own = own[:: len(own) // _STRIDE + 1]
        self._stems, self._size, self._tone = _stems(own), _size(own), _tone(own)
        self._ids = {remark.message.id for remark in inside} - {None}
        self._answered = {remark.message.reply_to for remark in inside} - {None}
        self._subjects = {
            _EARLIER: {stem for remark in inside[:12] for stem in remark.subject},
            _LATER: {stem for remark in inside[-_STRIDE:] for stem in remark.subject},
        }

    def extend(self, edge: int, step: int) -> int:
        """Return the outermost remark that belongs to the argument, going from `edge` by `step`."""
        while (rest := self._rest_of_sitting(edge, step)) and self._is_more_of_the_same(rest):
            edge += step * len(rest)
        edge = self._last_related(edge, step)
        rest = self._rest_of_sitting(edge, step)
        return edge + step * len(rest) if self._is_leftover(rest) else edge

    def _pause_before(self, position: int, step: int) -> float:
        """Return the silence crossed in stepping onto `position`."""
        return self._remarks[position if step == _LATER else position + 1].pause

    def _rest_of_sitting(self, edge: int, step: int) -> list[Remark]:
        rest = []
        for position in range(edge + step, edge + step * (_STRIDE + 1), step):
            if position not in self._bounds or self._pause_before(position, step) > self._silence:
                break
            rest.append(self._remarks[position])
        return rest

    def _is_more_of_the_same(self, rest: Sequence[Remark]) -> bool:
        if 2 * sum(remark.is_routine for remark in rest) > len(rest):
            return False
        if len(_stems(rest) & self._stems) > 0.6 * len(self._stems) > 1:
            return True
        return _size(rest) >= 0.75 * self._size and self._tone - _tone(rest) < 0.2

    def _is_leftover(self, rest: Sequence[Remark]) -> bool:
        """Return whether the rest of a sitting is too slight to be a conversation of its own."""
        own = [remark for remark in rest if remark.author in self._debaters]
        if not own or any(remark.is_routine for remark in own):
            return False
        chatter = sum(map(_is_chatter, own))
        if len(own) == 1:
            return len(rest) <= 3
        if _size(own) >= 0.6 * self._size:
            return len(rest) <= 6 and chatter <= len(own) / 2
        return len(rest) <= 3 and not chatter

    def _last_related(self, edge: int, step: int) -> int:
        # The other side's nearest remark is what the core objects to, or the answer to it,
        # whatever words it uses.
        unanswered = self._remarks[edge].author
        is_answered = False
        waited = 0.0
        position = edge + step
        while position in self._bounds and abs(position - edge) <= _REACH:
            remark = self._remarks[position]
            waited += self._pause_before(position, step)
            if waited > max(_LONGEST_WAIT, self._silence):
                break
            is_turn = not is_answered and remark.author in self._debaters - {unanswered}
            is_answered |= is_turn
            is_in_time = waited <= self._silence or remark.heat > 0.2
            follows = abs(position - edge) == 1
            # One word in common is chance if both a silence and other talk lie between.
            is_far = waited > self._silence and not follows
            is_idle = _is_chatter(remark) or remark.is_routine
            is_reply = is_turn and is_in_time and not is_far and not is_idle
            if is_reply or self._relates(remark, step, follows=follows, is_far=is_far):
                edge, waited = position, 0.0
            position += step
        return edge

    def _relates(self, remark: Remark, step: int, *, follows: bool, is_far: bool) -> bool:
        if remark.message.id in self._answered:
            return True
        if remark.author not in self._debaters:
            return False
        if remark.message.reply_to in self._ids:
            return True
        if step == _LATER and remark.wording.closes and not _is_chatter(remark):
            # "Fine" is said every week, and still ends the argument that it follows.
            is_prompt = follows and remark.pause <= self._silence
            return not remark.is_routine or (is_prompt and remark.wording.size <= 20)
        if remark.is_routine:
            return False
        shared = len(self._subjects[step].intersection(remark.subject))
        if _is_chatter(remark):
            return shared >= max(2, len(remark.subject) / 3)
        objects = remark.wording.dispute > 0 or (remark.wording.rejoins and remark.heat > 0)
        return objects or shared >= max(1 + is_far, len(remark.subject) / 4)


def _stems(remarks: Sequence[Remark]) -> set[str]:
    return {stem for remark in remarks for stem in remark.wording.stems}


def _size(remarks: Sequence[Remark]) -> float:
    return median(remark.wording.size for remark in remarks)


def _tone(remarks: Sequence[Remark]) -> float:
    return fmean([remark.tone for remark in remarks])


def _is_chatter(remark: Remark) -> bool:
    wording = remark.wording
    return wording.small_talk > wording.dispute + wording.closes + wording.reasoning // 2
