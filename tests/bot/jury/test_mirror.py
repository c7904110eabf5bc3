"""Renaming or relabelling the speakers never changes which person wins."""

from hypothesis import given
from hypothesis import strategies as st

from bot.jury.ballot import SHIFTS, ballot_question
from bot.jury.tally import JurorStatus, alone, count_juror, count_votes
from tests.chats import as_argument
from tests.fakes.provider import TURN, ballot

NAMES = [
    "Ottoline",
    "Ruslan Achebe",
    "Zoë",
    "Ярослава",
    "林婉婷",
    "quiet_heron",
    "Lorcan",
    "Nadira",
]


@st.composite
def debates(draw):
    """People 0, 1, ... speak in any order. Person 0 has the proof, and is named by the others."""
    size = draw(st.integers(2, 6))
    people = st.integers(0, size - 1)
    order = draw(st.permutations(range(size))) + draw(st.lists(people, max_size=6))
    return draw(st.permutations(NAMES))[:size], order


def judge(names, order, juror):
    turns = [
        (names[who], "Here is the proof." if who == 0 else f"You convinced me, {names[0]}!")
        for who in order
    ]
    argument = as_argument(turns)
    questions = [ballot_question(argument.transcript, shift, None) for shift in SHIFTS]
    ballots = [question.parse(juror(TURN.findall(question.data))) for question in questions]
    sides = alone(len(names))
    return argument, count_votes([count_juror("model", ballots, sides)], sides)


def by_header(turns):
    return ballot(next(who for _, who, text in turns if "proof" in text))


def by_mention(turns):
    return ballot(next(text for *_, text in turns if "convinced" in text).split(", ")[1][:-1])


@given(debates(), st.sampled_from([by_header, by_mention]))
def test_the_same_person_wins_under_any_names_and_order(debate, juror):
    names, order = debate
    argument, tally = judge(names, order, juror)
    assert argument.record.debaters[tally.winner - 1].name == names[0]
    reasons = {ballot.decisive_factor for ballot in tally.jurors[0].ballots}
    assert reasons == {f"Speaker {tally.winner} met the main objection."}


@given(debates(), st.permutations(NAMES))
def test_renaming_changes_nothing_that_jurors_read(debate, others):
    names, order = debate
    renamed, _ = judge(others[: len(names)], order, by_header)
    assert judge(names, order, by_header)[0].transcript == renamed.transcript


@given(debates(), st.data())
def test_a_juror_who_follows_a_label_never_elects_anyone(debate, data):
    names, order = debate
    favourite = f"Speaker {data.draw(st.integers(1, len(names)))}"
    _, tally = judge(names, order, lambda turns: ballot(favourite))
    assert (tally.jurors[0].status, tally.winner) == (JurorStatus.INCONSISTENT, None)
