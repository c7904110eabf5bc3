import pytest

from bot.jury.ballot import Ballot, read_ballot, read_prose
from bot.jury.explanation import judge_question
from bot.jury.quotations import QuotationFilter
from bot.jury.sides import sides_question
from bot.jury.tally import alone, count_juror, count_votes
from bot.llm.models import UnreadableReplyError
from tests.chats import THREE_WAY, as_argument

TWO = as_argument().transcript
THREE = as_argument(THREE_WAY).transcript


def test_a_second_reading_is_mapped_back_in_every_field():
    reply = {
        "theses": [{"speaker": "Speaker 1", "thesis": "speaker 2 is wrong"}],
        "clash": "Speakers 2 and 3 differ; Speaker 12 and a loudspeaker 2 are nobody.",
        "decisive_factor": "Hablante 1 gana, спикера 2 опровергли, 发言者3同意",
        "fallacies": ["Speaker 3's strawman"],
        "winner": "Speaker 1",
    }
    assert read_ballot(reply, THREE, shift=1) == Ballot(
        winner=3,
        theses={3: "Speaker 1 is wrong"},
        clash="Speaker 1 and Speaker 2 differ; Speaker 12 and a loudspeaker 2 are nobody.",
        decisive_factor="Speaker 3 gana, Speaker 1 опровергли, Speaker 2同意",
        fallacies=("Speaker 2's strawman",),
    )


@pytest.mark.parametrize(
    ("prose", "mapped"),
    [
        ("Speaker 1 and 2 differ", "Speaker 2 and Speaker 1 differ"),
        ("Speaker 1, 2 of whose points fell", "Speaker 2, 2 of whose points fell"),
        *[
            (label, "Speaker 2")
            for label in ("Speaker-1", "Speaker One", "スピーカー1", "Участник 1")
        ],
    ],
)
def test_labels_are_mapped_back_however_they_are_written(prose, mapped):
    assert read_prose(prose, speakers=2, shift=1) == mapped


def test_bad_fields_other_than_the_winner_are_dropped():
    reply = {
        "theses": [7, {"speaker": "Speaker 9", "thesis": "x"}],
        "clash": None,
        "decisive_factor": {"a": 1},
        "fallacies": "none",
        "different_first_principles": "no",
        "messages": [0, -1, 2, "3", 2, 5, True, None, 1.5, [4, 4]],
        "winner": "tie",
    }
    assert read_ballot(reply, TWO, 0) == Ballot("tie", messages=(2, 3))


@pytest.mark.parametrize(
    "winner", [None, "", "Speaker 0", "Speaker 3", "Ana", "Speakers 1 and 2", True, ["Speaker 1"]]
)
def test_an_invalid_winner_fails_the_ballot(winner):
    with pytest.raises(UnreadableReplyError):
        read_ballot({"winner": winner}, TWO, 0)


@pytest.mark.parametrize(
    ("prose", "blind"),
    [
        ("They said FARES cover a tenth, of the cost: fair.", "They said […]: fair."),
        ("The claim 'used to walk' held.", "The claim […] held."),
        ('Free buses, "a fine idea", and the new riders.', None),
        ("Speaker 1's point and Speaker 2's reply differ.", None),
    ],
)
def test_quotations_are_kept_from_the_judge(prose, blind):
    assert QuotationFilter(TWO).apply(prose) == (blind or prose)


def test_quotations_are_found_in_short_messages_and_in_scripts_without_spaces():
    turns = [("Ana", "學校應該全面禁止使用手機。"), ("Ben", "that is plain nonsense")]
    quotations = QuotationFilter(as_argument(turns).transcript)
    assert quotations.apply("他說應該全面禁止使用而已") == "他說[…]而已"
    assert quotations.apply("Saying that is plain nonsense is no reply") == "Saying […] is no reply"


@pytest.mark.parametrize(
    ("votes", "reason", "contradicts"),
    [
        ((1, 1, 2), "Speaker 1 won because the figures stood.", False),
        ((1, 1, 2), "Speaker 2 won the point on cost, but lost the main one.", False),
        ((1, 1, 2), "One juror thought Speaker 2 won.", False),
        ((1, 1, 2), "Speaker 2 clearly won.", True),
        ((1, 1, 2), "Overall the winner is Speaker 2", True),
        ((1, 1, 2), "Speaker 2 argued better throughout.", True),
        ((1, 1, 2), "The jurors found that Speaker 2 wins.", True),
        ((1, 1, 2), "The jury sided with Speaker 2.", True),
        ((1, 1, 2), "Speaker 2 argued better early on, but Speaker 1 answered it all.", False),
        ((1, 2), "Speaker 1 wins by a hair.", True),
    ],
)
def test_a_judge_who_declares_another_winner_is_caught(votes, reason, contradicts):
    jurors = [count_juror("model", [Ballot(vote)] * 2, alone(2)) for vote in votes]
    question = judge_question("judge", count_votes(jurors, alone(2)), TWO, None)
    assert question.parse({"reason": reason}).contradicted_tally == contradicts


@pytest.mark.parametrize(
    ("letters", "sides"),
    [("ABa", ((1, 3), (2,))), ("AAA", alone(3)), ("BB", ((1, 2), (3,))), ("", alone(3))],
)
def test_sides_always_hold_everyone_once(letters, sides):
    placed = [{"speaker": f"Speaker {n}", "side": side} for n, side in enumerate(letters, 1)]
    assert sides_question(THREE).parse({"sides": placed}).sides == sides
