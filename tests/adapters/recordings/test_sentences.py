import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.recordings.sentences import LONGEST_LINE, sentences


@pytest.mark.parametrize(
    "lines",
    [
        ("It rose 3.5 percent.", "Really?", "Yes!"),
        ("Dr. Lee and J. S. Mill say so, e.g. in the U.S. Senate.", "So do I.", "Fine."),
        ("He said “no.”", "Well... maybe not."),
        ("Это неправда.", "Почему?"),
        ("यह गलत है।", "क्यों?"),
        ("هل هذا صحيح؟", "لا."),
        ("それは違う。", "なぜ？"),
    ],
)
def test_a_line_is_a_sentence(lines):
    assert sentences([" ".join(lines)]) == lines


def test_unpunctuated_speech_breaks_where_the_model_paused():
    segments = [f" and that is my point number {n}" for n in range(20)]
    assert sentences(segments) == tuple(segment.strip() for segment in segments)


def test_marks_without_words_are_no_speech():
    assert sentences(["", " ♪ ♪", " ..."]) == ()


@given(st.lists(st.text("abC .?,。\n我", max_size=900), max_size=4))
def test_lines_are_short_and_no_letter_is_lost(segments):
    lines = sentences(segments)
    assert all(0 < len(line) <= LONGEST_LINE and "\n" not in line for line in lines)
    assert [*filter(str.isalpha, "".join(lines))] == [*filter(str.isalpha, "".join(segments))]
