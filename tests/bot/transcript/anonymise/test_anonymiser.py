"""Who a name is taken to mean. The participants are invented."""

import pytest

from bot.errors import InputError
from bot.transcript.anonymise.anonymiser import Anonymiser
from bot.transcript.chat import Person
from tests.bot.transcript.anonymise.invented import anonymiser_for, shown

CROWD = [f"member{n}" for n in range(100)]


def test_a_passage_has_numbers_for_debaters_and_merged_text() -> None:
    anonymiser = anonymiser_for(["Ana", "Ruslan"], ["Emeka"])
    assert anonymiser.anonymise("Ana's on Emeka, Ruslan") == (1, "'s on [someone], ", 2)
    assert anonymiser.anonymise("") == ()


@pytest.mark.parametrize(("author", "meant"), [("1", 2), ("2", 1), (None, "[someone]")])
def test_of_two_debaters_with_one_name_the_writer_means_the_other(
    author: str | None, meant: str | int
) -> None:
    assert anonymiser_for(["Sasha", "Sasha"]).anonymise("Sasha", author) == (meant,)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sam left early", "[someone] left early"),
        ("Sam Okoro and Sam Whitlow", "<1> and [someone]"),
        ("That is false, Sam.", "That is false, <1>."),
    ],
)
def test_a_name_shared_with_an_onlooker_needs_context(text: str, expected: str) -> None:
    anonymiser = anonymiser_for(["Sam Okoro", "Ana"], ["Sam Whitlow"])
    assert shown(anonymiser.anonymise(text, "2")) == expected


def test_a_name_outranks_someone_elses_nickname() -> None:
    assert anonymiser_for(["Theodora", "Theo"]).anonymise("Theo") == (2,)


def test_a_stand_in_is_a_word_but_its_aliases_are_names() -> None:
    people = [Person("me", "Me", ("Lorcan",), named=False), Person("b", "Ana")]
    assert Anonymiser(people, ["me", "b"]).anonymise("Me, Lorcan?") == ("Me, ", 1, "?")


def test_in_the_owners_mouth_an_ambiguous_name_is_the_word() -> None:
    anonymiser = anonymiser_for(["Faith", "Ana"])
    assert shown(anonymiser.anonymise("Faith is blind", "1")) == "Faith is blind"
    assert shown(anonymiser.anonymise("Faith is blind", "2")) == "<1> is blind"


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Bunny", "Ask [someone], Ana"),
        ("Bunny=Ana", "Ask <1>, Ana"),
        (" Bunny = ana silva ", "Ask <1>, Ana"),
        ("Bunny=Me", "Ask <2>, Ana"),
        ("Bunny=Emeka", "Ask [someone], Ana"),
        ("Ana", "Ask Bunny, Ana"),
        ("", "Ask Bunny, Ana"),
    ],
)
def test_added_names(entry: str, expected: str) -> None:
    people = [Person("a", "Ana Silva"), Person("b", "Me", named=False), Person("c", "Emeka")]
    anonymiser = Anonymiser(people, ["a", "b"], also_hide=[entry])
    assert shown(anonymiser.anonymise("Ask Bunny, Ana")) == expected.replace("Ana", "<1>")


def test_an_added_name_goes_even_where_it_looks_cited_or_ordinary() -> None:
    anonymiser = anonymiser_for(["Thomas", "Ana"], also_hide=["Ekwueme=Thomas", "Bunny"])
    text = "Bunny bought a bunny for bunny and Thomas Ekwueme"
    assert shown(anonymiser.anonymise(text)) == "[someone] bought a bunny for [someone] and <1>"


def test_a_nickname_for_nobody_is_refused() -> None:
    with pytest.raises(InputError, match="Nobody in this chat is called “Zed”"):
        anonymiser_for(["Ana", "Ruslan"], also_hide=["Bunny=Zed"])


def test_a_crowd_hides_its_names_without_claiming_words_or_thinkers() -> None:
    anonymiser = anonymiser_for(["Ana", "Ruslan"], [*CROWD, "Emeka Oduya", "inflation", "Kant"])
    text = "Emeka says that Kant and member7 ignore inflation, as does emeka oduya"
    expected = "[someone] says that Kant and [someone] ignore inflation, as does [someone]"
    assert shown(anonymiser.anonymise(text)) == expected


def test_the_arguments_language_decides_a_short_message() -> None:
    polish = anonymiser_for(["Daniel", "Ola"], texts=["to nie jest tak, ale co z tego"])
    english = anonymiser_for(["Daniel", "Ola"], texts=["that is not what you said"])
    assert polish.anonymise("Daniela") == (1,)
    assert english.anonymise("Daniela") == ("Daniela",)
