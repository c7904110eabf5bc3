"""Each message in its surroundings, and how much it sounds like part of an argument."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.transcript.chat import AttachmentKind, Message
from bot.transcript.selection.wording import Wording, read_wording

MINUTE = 60.0
HOUR = 60 * MINUTE

_VOICE_NOTE = Wording(size=90)
_FORWARDED = Wording(size=20)  # someone else's words, however many
_SAMPLE = 1000
_ECHO_REACH = 5  # how many remarks back an answer is expected to look


@dataclass(slots=True)
class Remark:
    """A message with something to hear in it: text or a voice note."""

    index: int  # in the chat
    message: Message
    wording: Wording
    pause: float  # seconds since the remark before; 0 where unknown
    subject: tuple[str, ...] = ()  # its stems, without those that this chat uses all the time
    is_routine: bool = False  # said in the same words on other days
    heat: float = 0.0  # above 0 it sounds like arguing, below 0 like chatter

    @property
    def author(self) -> str | None:
        return self.message.author


def is_spoken(message: Message) -> bool:
    return bool(message.text) or any(
        attachment.kind is AttachmentKind.VOICE for attachment in message.attachments
    )


def count_turns(remarks: Sequence[Remark]) -> int:
    return 1 + sum(one.author != other.author for one, other in pairwise(remarks))


def pause_between(earlier: Message, later: Message) -> float:
    if earlier.sent_at is None or later.sent_at is None:
        return 0.0
    return max((later.sent_at - earlier.sent_at).total_seconds(), 0.0)


def sample_texts(messages: Sequence[Message]) -> list[str]:
    step = len(messages) // _SAMPLE | 1  # odd, or it would meet only one of two who take turns
    return [message.text for message in messages[::step] if message.text]


def long_message_size(messages: Sequence[Message]) -> float:
    """The size from which a message is long for this chat.

    It is pulled towards a fixed size, because an export may be mostly argument or mostly "ok".
    """
    sizes = sorted(read_wording(text).size for text in sample_texts(messages))
    usual = sizes[len(sizes) * 2 // 5] if sizes else 0
    return 7.5 * math.sqrt(min(max(usual, 16), 120))


def read_remarks(messages: Sequence[Message], window: range, long_size: float) -> list[Remark]:
    remarks: list[Remark] = []
    wordings: dict[str, Wording] = {}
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
        remarks.append(Remark(index, message, wording, pause))
    _discount_habits(remarks)
    for position, remark in enumerate(remarks):
        earlier = remarks[max(position - _ECHO_REACH, 0) : position]
        remark.heat = _own_heat(remark, long_size) + _answering_heat(remark, earlier)
    return remarks


def _discount_habits(remarks: Sequence[Remark]) -> None:
    """Words and whole messages that come back day after day belong to no one subject."""
    days: dict[int, list[Remark]] = {}
    for remark in remarks:
        sent_at = remark.message.sent_at
        days.setdefault(sent_at.toordinal() if sent_at else remark.index // 40, []).append(remark)
    stem_days: Counter[str] = Counter()
    text_days: Counter[str] = Counter()
    for day in days.values():
        stem_days.update({stem for remark in day for stem in remark.wording.stems})
        text_days.update({remark.message.text for remark in day if remark.message.text})
    most_days = max(4, len(days) // 25)
    habitual = {stem for stem, count in stem_days.items() if count > most_days}
    for remark in remarks:
        remark.subject = tuple([stem for stem in remark.wording.stems if stem not in habitual])
        remark.is_routine = text_days[remark.message.text] > 2


def _own_heat(remark: Remark, long_size: float) -> float:
    wording = remark.wording
    heat = min(max(math.log((wording.size + 1) / long_size), -0.7), 0.8)
    heat += 0.9 * min(wording.dispute, 2) + 0.35 * min(wording.reasoning, 3)
    # A long message can mention Saturday without being about it.
    heat -= 0.8 * min(wording.small_talk, 3) * min(1.0, 100 / (wording.size + 1))
    return heat - 0.5 * remark.is_routine - 0.1


def _answering_heat(remark: Remark, earlier: Sequence[Remark]) -> float:
    """Opponents quote each other and pick up each other's words."""
    if not (remark.subject or remark.message.reply_to) or remark.pause > 48 * HOUR:
        return 0.0
    subject = set(remark.subject)
    author = remark.author
    echoes = any(not subject.isdisjoint(one.subject) for one in earlier if one.author != author)
    return 0.4 * echoes + 0.2 * (remark.message.reply_to is not None)
