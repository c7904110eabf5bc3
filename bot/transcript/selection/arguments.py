"""Find the arguments in a history, and how sure each one is."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from bot.transcript.chat import Message
from bot.transcript.selection.edges import widen
from bot.transcript.selection.habits import sample_of
from bot.transcript.selection.heat import long_message_size, measure_heat
from bot.transcript.selection.onlookers import without_onlookers
from bot.transcript.selection.remarks import (
    HOUR,
    Remark,
    count_turns,
    is_claim,
    pause_between,
    read_remarks,
)
from bot.transcript.selection.runs import heated_runs
from bot.transcript.selection.windows import promising_windows

MOST_ARGUMENTS = 200
_ENOUGH_READ = 6_500  # messages, once there is a clear argument to show
_MOST_READ = 8_500

_POSSIBLE = 1.0  # strength from which a run is listed
_LIKELY = 1.2  # from which no old argument is preferred to it
_CLEAR = 1.8  # from which not even a recent one is
_RECENT = 21 * 24 * HOUR
_NEARLY = 0.85
_ENOUGH_REMARKS = 12
_UNRELIEVED_TURNS = 8  # friends seldom take so many without a kind word, a question or news


class Argument(NamedTuple):
    positions: range
    strength: float = _CLEAR


def find_arguments(messages: Sequence[Message]) -> list[Argument]:
    """Latest first, with positions in `messages`."""
    sample = sample_of(messages)
    long_size = long_message_size(messages[index].text for index in sample)
    found: list[Argument] = []
    read = 0
    for window in promising_windows(messages, sample):
        remarks = without_onlookers(read_remarks(messages, window, sample))
        measure_heat(remarks, long_size)
        for run, strength in reversed(_arguments_among(remarks)):
            positions = range(remarks[run.start].index, remarks[run[-1]].index + 1)
            found.append(Argument(positions, strength))
        read += len(window)
        has_clear = any(argument.strength >= _CLEAR for argument in found)
        if read >= (_ENOUGH_READ if has_clear else _MOST_READ):
            break
    return found[:MOST_ARGUMENTS]


def latest_real(arguments: Sequence[Argument], messages: Sequence[Message]) -> Argument:
    """The latest one, unless it may be mere talk and a clearer one came before it."""

    def outweighs(earlier: Argument, later: Argument) -> bool:
        # People ask soon after an argument, so an old one needs a poorer rival to be preferred.
        age = pause_between(messages[earlier.positions[-1]], messages[later.positions.start])
        bar = _CLEAR if age < _RECENT else _LIKELY
        return later.strength < min(bar, _NEARLY * earlier.strength)

    return next(
        argument
        for place, argument in enumerate(arguments)
        if not any(outweighs(earlier, argument) for earlier in arguments[place + 1 :])
    )


def _arguments_among(remarks: Sequence[Remark]) -> list[Argument]:
    arguments: list[Argument] = []
    allowance = _allowance(remarks)
    for run in heated_runs(remarks):
        floor = arguments[-1].positions.stop if arguments else 0
        if run.stop <= floor:
            continue
        strength = allowance * _strength(remarks[run.start : run.stop])
        if strength < _POSSIBLE:
            continue
        run = widen(remarks, run, floor)
        strength *= _credit(remarks[run.start : run.stop])
        while arguments and run.start < arguments[-1].positions.stop:
            overlapped = arguments.pop()
            run = range(min(run.start, overlapped.positions.start), run.stop)
            strength = max(strength, overlapped.strength)
        arguments.append(Argument(run, strength))
    return arguments


def _strength(remarks: Sequence[Remark]) -> float:
    """Heat against what chance would give so many remarks; 0 unless people answer each other."""
    heated = [remark for remark in remarks if remark.heat > 0]
    if len(heated) < 3 or count_turns(remarks) < 3:
        return 0.0
    # One person's story, with the others saying "wow", is not an argument.
    lead = Counter(remark.author for remark in heated).most_common(1)[0][0]
    said = [remark for remark in remarks if not remark.wording.cheers or remark.heat > 0]
    answers = [remark for remark in said if remark.author != lead and remark.wording.size]
    objections = sum(1 if one.heat > 0 or one.tone > 0 else 0.3 for one in answers)
    if objections < 0.9:
        return 0.0
    # Going on for long is some evidence, but friendly talk goes on for long too.
    strength = fmean([one.heat for one in heated]) * math.sqrt(min(len(heated), _ENOUGH_REMARKS))
    # Small talk in a pause does not make the rest less of an argument.
    strength += 1.5 * fmean([max(remark.tone, -0.3) for remark in said])
    return strength if objections >= 2 else 0.7 * strength


def _credit(remarks: Sequence[Remark]) -> float:
    """A factor for the exchange's shape, since friendly talk can be as long and as earnest."""
    if count_turns(remarks) >= _UNRELIEVED_TURNS and all(map(is_claim, remarks)):
        return 1.5
    # Arguments open with a claim. Advice and news open with a question.
    credit = 0.7 if remarks[0].wording.asks and remarks[0].tone <= 0 else 1.0
    heated = [remark.wording for remark in remarks if remark.heat > 0]
    is_personal = 2 * sum(one.narrates for one in heated) > len(heated)
    is_disputed = 8 * sum(one.dispute > 0 for one in heated) > len(heated)
    return 0.7 * credit if is_personal and not is_disputed else credit


def _allowance(remarks: Sequence[Remark]) -> float:
    """A factor that makes up for the heat that cue words cannot give in an unfamiliar language."""
    sentences = [remark.wording for remark in remarks if remark.wording.size >= 30]
    cued = sum(bool(one.dispute or one.reasoning or one.addresses) for one in sentences)
    return 1.6 - 0.6 * min(2 * cued / len(sentences), 1) if sentences else 1.0
