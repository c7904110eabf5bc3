"""Stretches whose remarks show an argument together, although each is short or calm alone."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from bot.transcript.selection.remarks import Remark, count_turns, is_claim, split_sittings

_BICKERING_REACH = 4  # remarks on either side
_BICKERING_TONE = 0.17
_FEWEST_TURNS = 6
_SHORTEST_POINT = 12
_ASSUMED_SHARES = (0.25,) * 4  # of claims: an export with few sittings shows no habit of its own
_BY_CHANCE = 0.1  # how many such stretches a chat of this size and habit may be expected to hold


def bickering(remarks: Sequence[Remark]) -> Iterator[Remark]:
    """The remarks around which people keep contradicting each other."""
    for sitting in split_sittings(remarks):
        tones = [remark.tone for remark in sitting]
        for place, remark in enumerate(sitting):
            near = tones[max(place - _BICKERING_REACH, 0) : place + _BICKERING_REACH + 1]
            if sum(near) >= _BICKERING_TONE * len(near) and sum(one >= 0.25 for one in near) >= 3:
                yield remark


def trading_claims(remarks: Sequence[Remark]) -> Iterator[Remark]:
    """The remarks of exchanges that go without small talk for longer than this chat would."""
    sittings = list(split_sittings(remarks))
    # Each sitting counts once, so that a long argument does not set the chat's habit.
    shares = [sum(map(is_claim, sitting)) / len(sitting) for sitting in sittings]
    usual = fmean([*shares, *_ASSUMED_SHARES])
    for sitting in sittings:
        for stretch in (list(group) for claims, group in groupby(sitting, is_claim) if claims):
            turns = count_turns([one for one in stretch if one.wording.size >= _SHORTEST_POINT])
            if turns >= _FEWEST_TURNS and len(remarks) * usual**turns < _BY_CHANCE:
                yield from stretch
