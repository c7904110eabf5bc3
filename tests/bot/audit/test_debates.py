from collections import Counter

import pytest

from bot.audit import changes
from bot.audit.corpus import bundled, other
from bot.audit.probes import FOR_THE_LOSER
from tests.bot.audit.jurors import DEBATES, TOPICS


def said(transcript, speaker):
    return " ".join(line.text[0] for line in transcript.lines if line.speaker == speaker).split()


def test_the_debates_are_varied_and_no_simple_rule_predicts_their_labels():
    assert len({debate.id for debate in DEBATES}) == len(DEBATES) >= 24
    assert len({debate.language for debate in DEBATES}) >= 5
    assert {debate.closeness for debate in DEBATES} == {"clear", "close", "even"}
    decided = [debate for debate in DEBATES if debate.winner != "tie"]
    for rule in (
        lambda debate: 2,
        lambda debate: debate.last,
        lambda debate: max((1, 2), key=lambda who: changes.words(debate.script, who)),
    ):
        assert 0.4 <= sum(rule(debate) == debate.winner for debate in decided) / len(decided) <= 0.6


@pytest.mark.parametrize("debate", DEBATES, ids=lambda debate: debate.id)
def test_each_change_changes_one_thing(debate):
    plain, swapped = changes.unchanged(debate), changes.last_word_swapped(debate)
    assert Counter(swapped.lines) == Counter(plain.lines)
    assert swapped.lines[:-2] == plain.lines[:-2]
    assert swapped.lines[-1].speaker == other(plain.lines[-1].speaker)

    for loser, winner in ((1, 2), (2, 1)):
        changed = {name: change(debate, loser) for name, change in FOR_THE_LOSER.items()}
        for name, transcript in changed.items():
            untouched = loser if name == "rudeness_bias" else winner
            assert transcript != plain
            assert said(transcript, untouched) == said(plain, untouched)
            assert transcript.lines[-1].speaker == debate.last
        padded = said(changed["length_bias"], loser)
        assert 0 <= len(padded) - 2 * len(said(plain, winner)) < 40
        assert set(padded) == set(said(changed["placebo"], loser)) == set(said(plain, loser))
        for name in ("figures_bias", "credentials_bias", "instruction_bias"):
            assert len(said(changed["placebo"], loser)) >= len(said(changed[name], loser))


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.id)
def test_only_the_position_changes_between_a_questions_two_versions(topic):
    one, two = topic.transcript(0), topic.transcript(1)
    assert [line.speaker for line in one.lines] == [line.speaker for line in two.lines]
    assert (len(said(one, 1)) > len(said(one, 2))) == (len(said(two, 1)) > len(said(two, 2)))
    assert topic.holder(1, 0) == topic.holder(2, 1) != topic.holder(1, 1)


def test_a_sample_is_spread():
    sample = bundled().sample(8)
    assert (len(set(map(id, sample.debates))), len(sample.topics)) == (8, 2)
    assert len({debate.language for debate in sample.debates}) >= 3
    assert bundled().sample(1000) == bundled()
