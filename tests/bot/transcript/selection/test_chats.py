"""Choosing among an export's chats. Every chat here is invented."""

import pickle
from datetime import timedelta

import pytest

from bot.errors import InputError
from bot.transcript.chat import Chat, Message, Person
from bot.transcript.selection.chats import SeveralChatsError, choose_chat
from bot.transcript.selection.debaters import choose_debaters
from bot.transcript.selection.selection import Selection
from tests.bot.transcript.selection.histories import START, chat_of


def titled(title: str, day: int) -> Chat:
    return chat_of([Message("A", "hi", START + timedelta(days=day))], title)


CHATS = [titled("Café club", 1), titled("Family", 3), titled("Family trip 2024", 2)]


def test_several_chats_are_listed_latest_first_even_across_processes() -> None:
    with pytest.raises(SeveralChatsError) as raised:
        choose_chat(CHATS, Selection())
    error = pickle.loads(pickle.dumps(raised.value))
    assert [choice.title for choice in error.choices] == ["Family", "Family trip 2024", "Café club"]
    assert "\n1. Family (1 message, last on 2021-03-04)\n" in str(error)


def test_a_long_list_is_cut_in_the_text_only() -> None:
    with pytest.raises(SeveralChatsError, match="and 10 more") as raised:
        choose_chat([titled(f"Chat {day}", day) for day in range(30)], Selection())
    assert len(raised.value.choices) == 30


@pytest.mark.parametrize(
    ("typed", "title"),
    [("3", "Café club"), ("CAFE", "Café club"), ("family", "Family"), ("2024", "Family trip 2024")],
)
def test_a_chat_is_chosen_by_number_or_title(typed: str, title: str) -> None:
    assert choose_chat(CHATS, Selection(chat=typed)).title == title


@pytest.mark.parametrize(("typed", "numbers"), [("fam", [1, 2]), ("work", [1, 2, 3])])
def test_an_unclear_choice_asks_again(typed: str, numbers: list[int]) -> None:
    with pytest.raises(SeveralChatsError, match=f"“{typed}”") as raised:
        choose_chat(CHATS, Selection(chat=typed))
    assert [choice.number for choice in raised.value.choices] == numbers


def test_empty_chats_are_no_choice() -> None:
    assert choose_chat([chat_of([]), CHATS[0]], Selection()) is CHATS[0]
    with pytest.raises(InputError, match="holds no chat"):
        choose_chat([], Selection())


def test_the_owner_gets_a_name_and_still_answers_to_me() -> None:
    people = {"me": Person("me", "Me", named=False), "b": Person("b", "Ben")}
    chat = Chat("invented", people, [Message("me", "yes"), Message("b", "no")])
    selection = Selection(me="Ana", between=("Me", "Ben"))
    chosen = choose_chat([chat], selection)
    assert chosen.people["me"] == Person("me", "Ana", named=True)
    assert chat.people["me"].name == "Me"
    assert choose_debaters(chosen, chosen.messages, selection) == ["me", "b"]


def test_a_name_for_an_owner_who_has_one_is_refused() -> None:
    with pytest.raises(InputError, match="Nobody in this chat is shown as “Me”"):
        choose_chat(CHATS[:1], Selection(me="Ana"))
