"""Each message in its surroundings: the silence before it, and which of its words are news."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.transcript.chat import AttachmentKind, Message
from bot.transcript.selection.habits import ROUTINE_DAYS, day_of, days_said
from bot.transcript.selection.wording import Wording, read_wording

MINUTE = 60.0
HOUR = 60 * MINUTE
LONGEST_PAUSE = 72 * HOUR  # that an argument survives

_VOICE_NOTE = Wording(size=90)
_FORWARDED = Wording(size=20)  # someone else's words, however many
_SHORTEST_BREAK = HOUR


@dataclass(slots=True)
class Remark:
    """A message with something to hear in it: text or a voice note."""

    index: int  # in the chat
    message: Message
    wording: Wording
    pause: float  # seconds since the remark before; 0 where unknown
    days_said: int  # on how many days these very words were said
    subject: tuple[str, ...] = ()  # its stems, without those that this chat uses all the time
    opens_sitting: bool = False  # it follows a silence that is long for the pace around it
    tone: float = 0.0  # above 0 its words are contentious, below 0 friendly
    heat: float = 0.0  # above 0 it sounds like arguing, below 0 like chatter

    @property
    def author(self) -> str | None:
        return self.message.author

    @property
    def is_routine(self) -> bool:
        return self.days_said >= ROUTINE_DAYS


def is_spoken(message: Message) -> bool:
    return bool(message.text) or any(
        attachment.kind is AttachmentKind.VOICE for attachment in message.attachments
    )


def is_claim(remark: Remark) -> bool:
    """Whether nothing marks it as small talk, a habit, a friendly question or personal news."""
    return remark.tone >= 0 and not remark.is_routine and not remark.wording.is_sociable


def count_turns(remarks: Sequence[Remark]) -> int:
    return 1 + sum(one.author != other.author for one, other in pairwise(remarks))


def split_sittings(remarks: Sequence[Remark]) -> Iterator[Sequence[Remark]]:
    starts = [place for place, remark in enumerate(remarks) if remark.opens_sitting or not place]
    return (remarks[start:stop] for start, stop in pairwise([*starts, len(remarks)]))


def pause_between(earlier: Message, later: Message) -> float:
    if earlier.sent_at is None or later.sent_at is None:
        return 0.0
    return max((later.sent_at - earlier.sent_at).total_seconds(), 0.0)


def read_remarks(messages: Sequence[Message], window: range, sample: Sequence[int]) -> list[Remark]:
    remarks: list[Remark] = []
    wordings: dict[str, Wording] = {}
    # A window may span too few days to show a routine, so the rest of the history has a say.
    days = days_said(messages, [*window, *sample])
    for index in window:
        message = messages[index]
        if message.text and message.forwarded:
            wording = _FORWARDED
        elif message.text:
            wording = wordings.get(message.text) or read_wording(message.text)
            wordings[message.text] = wording
        elif is_spoken(message):
            wording = _VOICE_NOTE
        else:
            continue
        pause = pause_between(remarks[-1].message, message) if remarks else 0.0
        remarks.append(Remark(index, message, wording, pause, days.get(message.text, 0)))
    _mark_subjects(remarks)
    _mark_sittings(remarks)
    return remarks


def _mark_subjects(remarks: Sequence[Remark]) -> None:
    """Words that come back day after day belong to no one subject."""
    days: dict[int, set[str]] = {}
    for remark in remarks:
        days.setdefault(day_of(remark.message, remark.index), set()).update(remark.wording.stems)
    stem_days = Counter(stem for stems in days.values() for stem in stems)
    most_days = max(4, len(days) // 25)
    habitual = {stem for stem, count in stem_days.items() if count > most_days}
    for remark in remarks:
        remark.subject = tuple([stem for stem in remark.wording.stems if stem not in habitual])


def _mark_sittings(remarks: Sequence[Remark]) -> None:
    """Hours of silence end a lively chat, but not an exchange in which every answer takes hours."""
    pauses = [remark.pause for remark in remarks]
    for position, pause in enumerate(pauses):
        if pause > _SHORTEST_BREAK:
            sides = pauses[max(position - 3, 0) : position], pauses[position + 1 : position + 4]
            pace = min(sorted(side)[len(side) // 2] if side else pause for side in sides)
            remarks[position].opens_sitting = pause > min(10 * pace, LONGEST_PAUSE)
