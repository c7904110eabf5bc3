"""Invented, model-labelled histories whose small talk is the same few lines every day."""

from collections.abc import Sequence
from itertools import cycle, islice

import pytest

from bot.transcript.chat import Message
from bot.transcript.excerpt import take_excerpt
from bot.transcript.selection.debaters import choose_debaters
from bot.transcript.selection.selection import Selection
from bot.transcript.selection.windows import WINDOW
from tests.bot.transcript.selection.histories import History, scene

EVERYDAY = (
    "Are we still on for lunch tomorrow?",
    "Running ten minutes late, sorry",
    "Did you see the game last night?",
    "Can you pick up some milk on the way home?",
    "No worries, talk later",
    "The parcel is with the neighbours again",
)
NUMBERED = ("small talk {}", "filler message number {}")
CHEERS = ("lol", "🍿🍿", "go on, tell him!", "haha this is gold", "+1")
ARGUMENTS = {
    "heated": [text for who, text in scene("homework").lines if who.isupper()],
    "calm": (
        "Cats make the best pets for a flat in the city.",
        "Dogs get their owners outdoors twice a day.",
        "A cat stays home alone for a whole working day.",
        "Dog owners live longer according to the Swedish registry.",
        "Healthy people buy dogs in the first place.",
        "Indoor cats get fat and bored.",
    ),
    "numbered": ("Point {}: I disagree, because rent control makes the supply of homes fall",),
    "Finnish": (
        "Ydinvoima on ainoa järkevä tapa päästä eroon hiilestä.",
        "Olkiluodon rakentaminen kesti kahdeksantoista vuotta.",
        "Nyt se tuottaa seitsemäsosan koko maan sähköstä.",
        "Tammikuun pakkasilla tuulivoimalat seisovat.",
    ),
}
each_argument = pytest.mark.parametrize("texts", ARGUMENTS.values(), ids=list(ARGUMENTS))


def chat_daily(
    history: History, days: int, texts: Sequence[str] = EVERYDAY, each_day: int = 4
) -> None:
    for _ in range(days):
        history.wait(days=1)
        for who in islice(cycle("AB"), each_day):
            history.say([(who, history.random.choice(texts).format(len(history.messages)))])
    history.wait(hours=9)


def lines(texts: Sequence[str], count: int, people: str = "AB") -> list[tuple[str, str]]:
    return [(people[n % len(people)], texts[n % len(texts)].format(n)) for n in range(count)]


def argued(
    texts: Sequence[str], count: int, filler: Sequence[str] = EVERYDAY
) -> tuple[History, list[Message]]:
    history = History()
    chat_daily(history, 30, filler)
    return history, history.say(lines(texts, count))


def taken(history: History) -> list[Message]:
    return take_excerpt([history.chat], Selection()).chat.messages


@each_argument
@pytest.mark.parametrize("count", [8, 200])
@pytest.mark.parametrize("filler", [EVERYDAY, NUMBERED], ids=["everyday", "numbered"])
def test_takes_exactly_the_argument(
    texts: Sequence[str], count: int, filler: Sequence[str]
) -> None:
    history, said = argued(texts, count, filler)
    chat_daily(history, 10, filler)
    assert taken(history) == said


@each_argument
@pytest.mark.parametrize("filler", [EVERYDAY, NUMBERED], ids=["everyday", "numbered"])
def test_leaves_out_routine_that_runs_into_the_argument(
    texts: Sequence[str], filler: Sequence[str]
) -> None:
    history = History()
    chat_daily(history, 30, filler)
    history.say(lines(filler, 12))
    said = history.say(lines(texts, 20))
    history.say(lines(filler[1:], 12))
    assert taken(history) == said


@each_argument
def test_a_shorter_later_argument_wins(texts: Sequence[str]) -> None:
    history, _ = argued([text for _, text in scene("cats").lines], 60)
    chat_daily(history, 4)
    said = history.say(lines(texts, 10))
    chat_daily(history, 3)
    assert taken(history) == said


@each_argument
def test_a_later_argument_wins_in_an_export_without_small_talk(texts: Sequence[str]) -> None:
    history = History()
    history.say(scene("cats").lines)
    history.wait(days=5)
    said = history.say(lines(texts, 10))
    assert taken(history) == said


@each_argument
def test_a_small_export_loses_its_stray_message(texts: Sequence[str]) -> None:
    history = History()
    said = history.say(lines(texts, 8))
    history.wait(days=1)
    history.say([("B", "Anyone seen my umbrella?")])
    assert taken(history) == said


def test_an_argument_that_these_people_have_had_before_is_not_routine() -> None:
    history = History()
    for _ in range(5):
        chat_daily(history, 20)
        said = history.say(lines(ARGUMENTS["numbered"], 14))
    chat_daily(history, 3)
    assert taken(history) == said


def test_a_quarrel_in_short_messages_needs_no_cue_words() -> None:
    texts = ("fruit makes it soggy", "tomato is a fruit", "tomato gets cooked", "so does pineapple")
    history, said = argued(texts, 12)
    chat_daily(history, 3)
    assert taken(history) == said


@each_argument
def test_onlookers_who_cheer_more_than_the_debaters_speak_hide_nothing(
    texts: Sequence[str],
) -> None:
    history = History()
    chat_daily(history, 30)
    said = []
    for line in lines(texts, 16):
        said += history.say([line])
        history.say(((who, history.random.choice(CHEERS)) for who in "CDC"), minutes=0.1)
    chat_daily(history, 3)
    span = taken(history)
    assert [message for message in span if message.author in ("A", "B")] == said
    assert choose_debaters(history.chat, span, Selection()) == ["A", "B"]


@pytest.mark.parametrize("name", ["heated", "calm"])
def test_finds_an_argument_far_back_in_a_busy_chat(name: str) -> None:
    history = History()
    chat_daily(history, 10, each_day=100)
    said = history.say(lines(ARGUMENTS[name], 20))
    chat_daily(history, 2 * WINDOW // 100, each_day=100)
    assert taken(history) == said


def test_passes_over_a_long_friendly_catch_up() -> None:
    history = History()
    chat_daily(history, 30)
    said = history.say(scene("trip").lines)
    chat_daily(history, 3)
    history.say(scene("catchup").lines)
    assert taken(history) == said
