"""What a chat says day after day, and so about no one subject."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from bot.transcript.chat import Message

ROUTINE_DAYS = 3  # on which the same words make a routine
_FIGURE = re.compile(r"\d+")
_SAMPLE = 1000
_UNDATED_DAY = 40  # messages


def sample_of(messages: Sequence[Message]) -> list[int]:
    """The positions of texts spread evenly over a history."""
    step = len(messages) // _SAMPLE | 1  # odd, or it would meet only one of two who take turns
    return [index for index in range(0, len(messages), step) if messages[index].text]


def day_of(message: Message, index: int) -> int:
    return message.sent_at.toordinal() if message.sent_at else index // _UNDATED_DAY


def days_said(messages: Sequence[Message], positions: Iterable[int]) -> dict[str, int]:
    """On how many days each of these texts is said. "Home at 6" and "Home at 7" count as one."""
    said = {(messages[index].text, day_of(messages[index], index)) for index in positions}
    templates = {text: _FIGURE.sub("", text) for text, _ in said if text}
    days = Counter(one for one, _ in {(templates[text], day) for text, day in said if text})
    return {text: days[template] for text, template in templates.items()}
