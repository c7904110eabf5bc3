"""Set aside those who only cheer, whose remarks would make a group's argument look like chatter."""

from collections import Counter
from collections.abc import Sequence

from bot.transcript.selection.remarks import Remark, count_turns, split_sittings

_LONGEST_ASIDE = 40
_FEWEST_TURNS = 6


def without_onlookers(remarks: Sequence[Remark]) -> list[Remark]:
    """The silence before a remark that is left out passes to the next one."""
    kept = []
    for sitting in split_sittings(remarks):
        onlookers = _onlookers(sitting)
        pause, opens = 0.0, sitting[0].opens_sitting
        for remark in sitting:
            pause += remark.pause
            if remark.author not in onlookers:
                remark.pause, remark.opens_sitting = pause, opens
                pause, opens = 0.0, False
                kept.append(remark)
    return kept


def _onlookers(sitting: Sequence[Remark]) -> set[str | None]:
    said = Counter(remark.author for remark in sitting)
    if len(said) < 3:
        return set()
    asides = Counter(remark.author for remark in sitting if _is_aside(remark))
    onlookers = {author for author, count in asides.items() if 2 * count >= said[author]}
    rest = [remark for remark in sitting if remark.author not in onlookers]
    # Where the others are chatting too, there is nothing to look on at.
    is_earnest = count_turns(rest) >= _FEWEST_TURNS and 4 * sum(map(_is_aside, rest)) < len(rest)
    return onlookers if is_earnest else set()


def _is_aside(remark: Remark) -> bool:
    wording = remark.wording
    if wording.size > _LONGEST_ASIDE or wording.dispute:
        return False
    return wording.is_sociable or wording.exclaims or wording.closes or wording.size < 4
