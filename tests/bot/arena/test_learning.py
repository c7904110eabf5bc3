import itertools
import math
from pathlib import Path

import pytest

from bot.arena.results import paired_interval
from bot.arena.topics import issues_in_turn
from bot.words import likeness
from tests.bot.arena.debaters import (
    FOR_BUSES,
    FOR_FARES,
    NEW_MATCH,
    is_for_buses,
    lesson,
    motion_of,
    saying,
    speech,
)
from tests.fakes.provider import always, backs

ADVICE = "Move the argument to who can reach a job"


def own(name, side=1):
    return Path(f"match/speaker-{side}/{name}").read_text(encoding="utf-8")


def signs(run):
    return {(w["sign"], w.get("side")) for w in run.json["warnings"]}


def test_each_side_keeps_notes_and_debates_from_its_rewritten_prompt(play, provider):
    play(debates=2)
    assert own("learnings.md").count("Result: Won 1–0") == 2
    assert own("learnings.md", 2).count("Result: Lost 0–1") == 2
    assert "What worked: Naming who gains.\n- What to improve: Answer" in own("learnings.md")
    assert [own(f"prompt-v{n}.md").count("Remember") for n in (1, 2, 3)] == [0, 1, 2]
    assert own("prompt.md") == own("prompt-v3.md")
    taught = ["lesson 1" in asked.instructions for asked in provider.of_kind("speech")]
    assert taught == [False, False, True, True]
    for asked in provider.of_kind("lesson"):
        result, winner = ("won", "You") if is_for_buses(asked) else ("lost", "Opponent")
        assert f"Result for you: {result}" in asked.data
        assert f"{winner} met the main objection" in asked.data


def test_learning_can_be_turned_off(play, provider):
    play("--no-learning", debates=2)
    assert provider.of_kind("lesson") == []
    assert own("prompt.md") == own("prompt-v1.md")
    assert own("learnings.md") == "# Learnings\n"


def test_a_failed_lesson_keeps_the_prompt_and_records_the_result(play, provider):
    provider.scripts["lesson"] = saying(prompt="")
    assert ("lesson_failed", 1) in signs(play())
    assert own("prompt.md") == own("prompt-v1.md")
    assert "Result: Won" in own("learnings.md")


def test_a_brief_is_its_sides_first_prompt_and_stays_private(play, provider):
    Path("brief.md").write_text(ADVICE, encoding="utf-16")
    play("--brief1", "brief.md")
    assert ADVICE in own("prompt-v1.md")
    told = [asked for asked in provider.asked if ADVICE in asked.instructions + asked.data]
    assert [(asked.kind, is_for_buses(asked)) for asked in told] == [
        ("speech", True),
        ("lesson", True),
    ]


@pytest.mark.parametrize("flags", [(), ("--no-learning",)])
def test_feedback_reaches_the_learnings_and_the_next_debate(play, jurybox, provider, flags):
    play(*flags)
    Path("match/speaker-2/learnings.md").write_text(own("learnings.md", 2) + "My own note.\n")
    provider.asked.clear()
    jurybox("arena", "--resume", "match", "--feedback2", ADVICE)
    assert f"My own note.\n\n## {2 - len(flags)}. The coach's" in own("learnings.md", 2)
    assert ADVICE in own("learnings.md", 2)
    assert ADVICE not in own("learnings.md", 1)
    told = {is_for_buses(a): ADVICE in a.instructions for a in provider.of_kind("speech")}
    assert told == {True: False, False: True}


def test_a_coach_is_heard_between_debates_before_the_lesson(jurybox, provider):
    size = ("--topics", 1, "--turns", 1, "--debates", 2, "--held-back", 0, "--jurors", "openai/one")
    jurybox(*NEW_MATCH, *size, "--out", "match", "--coach", stdin=f"{ADVICE}\n\n")
    assert ADVICE in own("learnings.md")
    told = {is_for_buses(a): ADVICE in a.data for a in provider.of_kind("lesson")[:2]}
    assert told == {True: True, False: False}


def test_a_prompt_edited_during_a_match_is_kept_and_used(play, provider):
    def edit_meanwhile(asked):
        if not provider.of_kind("lesson"):
            Path("match/speaker-1/prompt.md").write_text(ADVICE)
        return speech(asked)

    provider.scripts["speech"] = edit_meanwhile
    play(debates=2)
    assert own("prompt-v2.md") == f"{ADVICE}\n"
    assert provider.of_kind("speech")[-1].instructions.startswith(ADVICE)


def test_held_back_topics_credit_only_the_side_that_improved(play, provider):
    provider.scripts["speech"] = lambda asked: (
        {"speech": "A winning point."}
        if is_for_buses(asked) and "Remember" in asked.instructions
        else speech(asked)
    )
    provider.jurors["one"] = lambda a: backs("winning" if "winning" in a.data else FOR_FARES)(a)
    run = play("--held-back", 4)
    buses, fares = run.json["learning"]
    assert (buses["first"], buses["last"], fares["first"], fares["last"]) == (0, 1, 1, 1)
    assert 0 < buses["low"] < buses["high"]
    assert fares["low"] < 0 < fares["high"]
    summary = Path("match/summary.md").read_text(encoding="utf-8")
    assert "Free buses: learning helped" in summary
    assert "Keep fares: no clear effect" in summary
    held = {bout["topic"]["question"] for bout in run.json["held_back"]["baseline"]}
    assert len(held) == 4
    assert not held & {motion_of(asked) for asked in provider.of_kind("lesson")}


@pytest.mark.parametrize("topics", [2, 4, 6])
@pytest.mark.parametrize(("first", "last"), [(0.5, 0.5), (0.3, 0.7), (0.1, 0.3)])
def test_the_interval_covers_the_true_gain(topics, first, last):
    chances = {1: last * (1 - first), -1: first * (1 - last)}
    chances[0] = 1 - sum(chances.values())
    covered = sum(
        math.prod(chances[difference] for difference in outcome)
        for outcome in itertools.product(chances, repeat=topics)
        if (interval := paired_interval(outcome))[0] <= last - first <= interval[1]
    )
    assert covered > 0.9


def test_words_with_vowel_signs_are_compared_whole():
    assert likeness("किराया कम", "कारीय कम") == 1 / 3


def test_no_side_always_opens_the_same_issue():
    assert len(set(zip(issues_in_turn("abcd", 0, 8), itertools.cycle((1, 2))))) == 8


def test_a_healthy_match_has_no_warnings(play, provider):
    provider.jurors["one"] = lambda asked: backs(
        FOR_BUSES if len(provider.of_kind("topics")) % 2 else FOR_FARES
    )(asked)
    assert signs(play(debates=3)) == set()


@pytest.mark.parametrize(
    ("kind", "script", "sign"),
    [
        ("drift", saying(speaker_1="kept", speaker_2="left", ending="opposed"), "left_position"),
        ("drift", saying(speaker_1="kept", speaker_2="kept", ending="agreed"), "agreement"),
        ("drift", saying(ending="?"), "drift_not_checked"),
        ("speech", saying(speech=FOR_BUSES), "agreement"),
    ],
)
def test_drift_is_reported(play, provider, kind, script, sign):
    provider.scripts[kind] = script
    run = play()
    assert signs(run) == {(sign, 2 if sign == "left_position" else None)}
    assert run.json["warnings"][0]["text"] in run.err


def test_a_jury_that_finds_no_debate_is_a_sign_of_agreement(play, provider):
    provider.jurors["one"] = always("no_debate")
    assert signs(play()) == {("agreement", None)}


@pytest.mark.parametrize("rut", [{"improve": "Counter the cost."}, {"novelty": "repeat"}])
def test_a_plateau_and_a_repeated_note_are_reported(play, provider, rut):
    provider.scripts["lesson"] = lambda asked: lesson(asked) | ({} if is_for_buses(asked) else rut)
    assert signs(play(debates=3)) == {("plateau", None), ("repeated_note", 2)}
