"""Ranges that the user marks out. Every chat here is invented."""

from datetime import UTC, datetime

import pytest

from bot.errors import InputError
from bot.transcript.chat import Message
from bot.transcript.excerpt import take_excerpt
from bot.transcript.selection.selection import Selection
from tests.bot.transcript.selection.histories import History, chat_of, scene


def may(day: int, hour: int = 12) -> datetime:
    return datetime(2025, 5, day, hour)


MESSAGES = [
    Message("A", "the café is overrated", may(1)),
    Message("B", "hello", may(10)),
    Message("A", "That CAFÉ\nisn’t worth it", may(20, 9)),
    Message("B", "the cafe is fine", may(20, 10)),
    Message("A", "", may(20, 11)),
    Message("A", "bye", may(25)),
]


@pytest.mark.parametrize(
    ("selection", "start", "stop"),
    [
        (Selection(since=may(10)), 1, 6),
        (Selection(since=may(10).replace(tzinfo=UTC)), 1, 6),
        (Selection(until=may(10)), 0, 2),
        (Selection(since=may(2), until=may(21)), 1, 5),
        (Selection(last=2), 3, 6),
        (Selection(last=99), 0, 6),
        (Selection(until=may(10), last=2), 0, 2),
        (Selection(from_text="cafe"), 2, 6),
        (Selection(from_text="that café isn't…"), 2, 6),
        (Selection(from_text="cafe", until=may(10)), 0, 2),
        (Selection(everything=True, last=2), 3, 6),
    ],
)
def test_a_range_is_taken_as_given(selection: Selection, start: int, stop: int) -> None:
    span = take_excerpt([chat_of(MESSAGES)], selection)
    assert (span.chat.messages, span.taken) == (MESSAGES[start:stop], None)


def test_a_range_narrows_a_chosen_argument() -> None:
    history = History()
    said = history.say(scene("cats").lines)
    history.wait(days=5)
    history.say(scene("shop").lines)
    assert take_excerpt([history.chat], Selection(argument=1, last=4)).chat.messages == said[-4:]


@pytest.mark.parametrize(
    ("selection", "cause"),
    [
        (Selection(since=may(26)), "runs from 2025-05-01 12:00 to 2025-05-25 12:00"),
        (Selection(since=may(9), until=may(2)), "Swap the dates"),
        (Selection(from_text="tea"), "No message in this chat contains “tea”"),
        (Selection(from_text="hello", since=may(11)), "No message in that period"),
        (Selection(from_text=" "), "empty"),
        (Selection(last=0), "at least two messages"),
    ],
)
def test_a_range_with_nothing_to_judge_is_refused(selection: Selection, cause: str) -> None:
    with pytest.raises(InputError, match=cause):
        take_excerpt([chat_of(MESSAGES)], selection)


def test_dates_cannot_be_asked_of_a_chat_without_any() -> None:
    with pytest.raises(InputError, match="has no dates"):
        take_excerpt([chat_of([Message("A", "yes"), Message("B", "no")])], Selection(since=may(1)))
