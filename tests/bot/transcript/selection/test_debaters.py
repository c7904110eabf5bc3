"""Choosing the debaters and their sides. Every chat here is invented."""

from collections.abc import Iterable

import pytest

from bot.errors import InputError
from bot.transcript.chat import Chat, Message, Person
from bot.transcript.selection.debaters import choose_debaters, named_sides
from bot.transcript.selection.selection import Selection
from tests.bot.transcript.selection.histories import Scene, chat_of, scene, scenes

PEOPLE = [
    Person("jose", "José Álvarez", aliases=("@pepe_a",)),
    Person("ana", "Ana"),
    Person("ana-silva", "Ana Silva"),
    Person("rui", "Rui Silva"),
    Person("phone", "+44 7700 900123"),
    Person("lin", "林婉婷"),
    Person("alex-a", "Alex"),
    Person("alex-b", "Alex"),
]
GROUP = Chat(
    "invented",
    {person.id: person for person in PEOPLE},
    [Message(person.id, f"Point {n} needs an answer from you") for n, person in enumerate(PEOPLE)],
)


def debaters_of(lines: Iterable[tuple[str, str]]) -> list[str]:
    chat = chat_of([Message(who.upper(), text) for who, text in lines])
    return choose_debaters(chat, chat.messages, Selection())


@pytest.mark.parametrize(
    "argument", [one for one in scenes() if one.is_argument], ids=lambda one: one.name
)
def test_those_who_carry_an_argument_are_in_and_onlookers_are_out(argument: Scene) -> None:
    assert debaters_of(argument.lines) == sorted(argument.debaters)


def test_an_onlooker_who_writes_most_often_is_still_out() -> None:
    cheers = ["lol", "😂😂", "wow", "this is better than netflix", "ooooh", "I'm dying", "go on"]
    assert debaters_of([*(("C", cheer) for cheer in cheers * 2), *scene("terse").lines]) == [
        "A",
        "B",
    ]


def test_a_terse_opponent_stays_in_beside_a_wordier_third() -> None:
    points = [
        ("D", "Buying also ties you to one town, which costs people promotions they never count"),
        ("D", "Stamp duty and fees take five years of that gain before you see any of it"),
        ("D", "An index fund has beaten housing over most thirty-year periods we have data for"),
    ]
    assert debaters_of([*scene("terse").lines, *points]) == ["A", "B", "D"]


def test_at_most_six_debate_unless_everything_is_asked_for() -> None:
    assert len(choose_debaters(GROUP, GROUP.messages, Selection())) == 6
    assert choose_debaters(GROUP, GROUP.messages, Selection(everything=True)) == list(GROUP.people)


@pytest.mark.parametrize(
    ("typed", "person"),
    [
        ("jose alvarez", "jose"),
        ("ÁLVAREZ", "jose"),
        ("@Pepe_A", "jose"),
        ("ana", "ana"),
        ("07700 900123", "phone"),
        ("0123", "phone"),
        ("婉婷", "lin"),
        ("alex#2", "alex-b"),
    ],
)
def test_names_are_matched_as_people_type_them(typed: str, person: str) -> None:
    chosen = choose_debaters(GROUP, GROUP.messages, Selection(between=("Rui", typed)))
    assert chosen == [one for one in GROUP.people if one in ("rui", person)]


def test_two_namesakes_can_be_named_together() -> None:
    selection = Selection(between=("Alex", "Alex"))
    assert choose_debaters(GROUP, GROUP.messages, selection) == ["alex-a", "alex-b"]


def test_sides_name_the_debaters() -> None:
    selection = Selection(sides=(("Rui", "José"), ("Ana",)))
    debaters = choose_debaters(GROUP, GROUP.messages, selection)
    assert debaters == ["jose", "ana", "rui"]
    assert named_sides(GROUP, debaters, selection) == (("rui", "jose"), ("ana",))
    assert named_sides(GROUP, debaters, Selection()) == ()


@pytest.mark.parametrize(
    ("selection", "cause"),
    [
        (Selection(between=("Ana", "Zed")), "Nobody called “Zed”.*José Álvarez, Ana, Ana Silva"),
        (Selection(between=("Ana", "Silva")), "more than one person.*Ana Silva, Rui Silva"),
        (Selection(between=("Ana", "Alex")), r"Alex#1 \(who first wrote “Point 6.*Alex#2"),
        (Selection(between=("Rui", "Rui Silva")), "Only one person is named"),
        (Selection(between=tuple(person.name for person in PEOPLE)), "8 people .* at most 6"),
        (Selection(sides=(("Ana", "Rui"), ("Rui Silva",))), "Rui Silva is on two sides"),
        (Selection(sides=(("Ana", "Rui"),)), "needs two sides"),
        (Selection(sides=(("Ana",), ("Rui",)), between=("José",)), "José Álvarez .* on no side"),
    ],
)
def test_names_that_make_no_debate_are_refused(selection: Selection, cause: str) -> None:
    with pytest.raises(InputError, match=cause):
        choose_debaters(GROUP, GROUP.messages, selection)


def test_someone_named_who_is_silent_in_the_span_is_refused() -> None:
    with pytest.raises(InputError, match="Rui Silva wrote no text in the chosen messages"):
        choose_debaters(GROUP, GROUP.messages[:2], Selection(between=("Ana", "Rui")))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([("A", "so"), ("B", ""), ("A", "there")], "Only one person speaks.*a debate needs two"),
        ([("A", ""), ("B", "")], "no text messages"),
    ],
)
def test_a_debate_needs_two_people_who_write(lines: list[tuple[str, str]], cause: str) -> None:
    with pytest.raises(InputError, match=cause):
        debaters_of(lines)
