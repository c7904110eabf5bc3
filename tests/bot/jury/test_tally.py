import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.jury.ballot import Ballot
from bot.jury.tally import JurorStatus, Outcome, alone, count_juror, count_votes
from bot.llm.models import Cause, Failure

FAILED = Failure(Cause.TIMED_OUT)
SHORTHAND = {"t": ("tie", "tie"), "n": ("no_debate", "no_debate"), "?": (1, 2), "x": (1, FAILED)}


def tally(readings, sides=None):
    sides = sides or alone(3)
    jurors = [
        count_juror("model", [r if r is FAILED else Ballot(r) for r in pair], sides)
        for pair in readings
    ]
    return count_votes(jurors, sides)


@pytest.mark.parametrize(
    ("jurors", "outcome", "winner", "fragile"),
    [
        ("111", "unanimous", 1, False),
        ("22", "unanimous", 2, False),
        ("1", "unanimous", 1, True),
        ("11x", "unanimous", 1, True),
        ("1111x", "unanimous", 1, False),
        ("221", "majority", 2, True),
        ("11?", "majority", 1, True),
        ("11t", "majority", 1, True),
        ("11112", "majority", 1, False),
        ("12", "hung", None, False),
        ("123", "hung", None, False),
        ("1??", "hung", None, False),
        ("12x", "hung", None, False),
        ("tt1", "hung", None, False),
        ("11nn", "hung", None, False),
        ("nn1", "no_debate", None, False),
        ("1xx", "mistrial", None, False),
        ("11xx", "mistrial", None, False),
    ],
)
def test_the_rules(jurors, outcome, winner, fragile):
    result = tally([SHORTHAND.get(juror) or (int(juror),) * 2 for juror in jurors])
    assert (result.outcome, result.winner, result.fragile) == (outcome, winner, fragile)
    assert result.is_draw == (jurors == "tt1")


def test_a_tie_in_one_reading_only_is_inconsistent():
    assert tally([(1, "tie")]).jurors[0].status is JurorStatus.INCONSISTENT


def test_naming_two_allies_is_one_vote_for_their_side():
    result = tally([(2, 3), (3, 3), (1, 1)], sides=((1,), (2, 3)))
    assert (result.winner, result.counts) == (2, {1: 1, 2: 2})


choices = st.sampled_from([1, 2, 3, "tie", "no_debate", FAILED])
juror = st.one_of(choices.map(lambda choice: (choice, choice)), st.tuples(choices, choices))
panels = st.lists(juror, min_size=1, max_size=9)


@given(panels)
def test_a_winner_has_most_of_those_who_answered_who_are_most_of_those_seated(panel):
    answered = [pair for pair in panel if FAILED not in pair]
    quorum = len(answered) > len(panel) / 2
    backed = [n for n in (1, 2, 3) if quorum and answered.count((n, n)) > len(answered) / 2]
    result = tally(panel)
    assert (result.outcome is Outcome.MISTRIAL) == (not quorum)
    assert [result.winner] == (backed or [None])
    assert sum(result.counts.values()) == sum(first == second for first, second in answered)


@given(panels, st.randoms())
def test_neither_seating_order_nor_reading_order_matters(panel, random):
    shuffled = [pair[::-1] for pair in random.sample(panel, len(panel))]
    one, other = tally(panel), tally(shuffled)
    assert (one.outcome, one.winner, one.fragile) == (other.outcome, other.winner, other.fragile)


@given(panels, st.permutations([1, 2, 3]))
def test_relabelling_moves_the_win_with_the_person(panel, order):
    moved = dict(zip((1, 2, 3), order, strict=True))
    one = tally(panel)
    other = tally([tuple(moved.get(choice, choice) for choice in pair) for pair in panel])
    assert (other.outcome, other.winner) == (one.outcome, moved.get(one.winner))


@given(panels)
def test_one_more_vote_for_the_winner_never_undoes_the_win(panel):
    if winner := tally(panel).winner:
        assert tally([*panel, (winner, winner)]).winner == winner
