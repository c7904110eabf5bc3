"""What holds for any names and any text. The names are generated."""

from collections.abc import Callable

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.transcript.anonymise.anonymiser import Anonymiser
from bot.transcript.chat import Person
from tests.bot.transcript.anonymise.invented import anonymiser_for, shown

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

ALPHABETS = ["bdkzvuoéøł", "бджзфуюя", "βδζξψυω", "بجدخطق", "גזטצק", "कखगझ", "婷翰柏郭", "민철훈"]
full_names = st.sampled_from(ALPHABETS).flatmap(
    lambda letters: st.lists(
        st.text(letters, min_size=5, max_size=9), min_size=2, max_size=2, unique=True
    )
)
FRAMES = ["{}", "I think {} is wrong", "No, {}!", "({})", "{}'s point", "@{} look", "so\n{}\nthen"]
CAST = [
    "Will Ferrante",
    "Sam Okoro",
    "Sam",
    "Тимофей",
    "林婉婷",
    "mossy_lantern",
    "+1 202 555 0143",
]
FRAGMENTS = [
    *CAST,
    *("will", "Тимофею", "婉婷", "Aquinas", "you", "the", "said", "van", "O.", "a@b.org", "t.me/"),
    *(" ", " ", " ", ", ", ". ", "'s", "@", "\u2068", "\u2069", "\n", "(", ")", "-", "0", "\u0301"),
]
chatter = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=2), max_size=14).map("".join)


@seeded
@given(full_names, st.sampled_from(FRAMES), st.sampled_from([str.title, str.lower, str.upper]))
def test_no_participants_name_survives(
    parts: list[str], frame: str, case: Callable[[str], str]
) -> None:
    full_name = " ".join(parts).title()
    anonymiser = anonymiser_for([full_name, "Ana"])
    for name in (*parts, full_name):
        expected = frame.replace("@", "").format("<1>")
        assert shown(anonymiser.anonymise(frame.format(case(name)))) == expected


@seeded
@given(st.text(st.characters(exclude_categories=["Nd"], exclude_characters="@＠"), min_size=1))
def test_text_without_names_is_unchanged(text: str) -> None:
    assert anonymiser_for(["Zqxwv Kjhqz", "Wvqzx"]).anonymise(text) == (text,)


@seeded
@given(st.permutations(CAST), chatter, st.sampled_from(["0", "1", "2", None]))
def test_swapping_the_debaters_only_swaps_the_numbers(
    cast: list[str], text: str, author: str | None
) -> None:
    people = [Person(str(n), name) for n, name in enumerate(cast)]
    forward = Anonymiser(people, ["0", "1"]).anonymise(text, author)
    backward = Anonymiser(reversed(people), ["1", "0"]).anonymise(text, author)
    assert backward == tuple(3 - part if isinstance(part, int) else part for part in forward)


@seeded
@given(st.lists(st.text() | chatter, min_size=2, max_size=3), chatter, st.text())
def test_any_input_gives_a_well_formed_passage(cast: list[str], text: str, noise: str) -> None:
    text = f"{text}{cast[0]}{noise}@{cast[1]}"
    passage = anonymiser_for(cast[:2], cast[2:], texts=[text]).anonymise(text, "1")
    kinds = "".join("t" if isinstance(part, str) else "n" for part in passage)
    assert "tt" not in kinds
    assert all(part in (1, 2) or (isinstance(part, str) and part) for part in passage)
