"""Finding the argument. Every chat here is invented."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import InputError
from bot.transcript.chat import Attachment, AttachmentKind, Message
from bot.transcript.excerpt import take_excerpt
from bot.transcript.selection.debaters import choose_debaters
from bot.transcript.selection.selection import Selection
from bot.transcript.selection.windows import WINDOW
from tests.bot.transcript.selection.histories import (
    START,
    History,
    chat_of,
    in_unknown_language,
    scene,
    scenes,
)

SMALL_TALK = [scene(name) for name in ("late", "shop", "match", "birthday", "keys", "weather")]


def after_small_talk() -> History:
    history = History()
    history.pass_days(SMALL_TALK)
    return history


def taken(history: History, selection: Selection | None = None) -> list[Message]:
    return take_excerpt([history.chat], selection or Selection()).chat.messages


def two_arguments() -> tuple[History, list[Message], list[Message]]:
    history = after_small_talk()
    older = history.say(scene("cats").lines)
    history.pass_days(SMALL_TALK)
    newer = history.say(({"A": "C", "B": "D"}[who], text) for who, text in scene("film").lines)
    history.pass_days(SMALL_TALK)
    return history, older, newer


@pytest.mark.parametrize(
    "name",
    ["dishwasher", "homework", "terse", "milk", "tortilla", "muell", "dacha", "kongtiao", "xiwan"],
)
def test_takes_exactly_the_argument_among_days_of_small_talk(name: str) -> None:
    argument = scene(name)
    chats = [one for one in scenes() if one.language == argument.language and one.kind == "chat"]
    history = History()
    history.pass_days(chats)
    said = history.say(argument.lines)
    history.wait(days=2)
    history.pass_days(chats[-1:])
    assert taken(history) == said


def test_structure_is_enough_in_a_language_without_cue_words() -> None:
    history = History()
    history.pass_days(map(in_unknown_language, SMALL_TALK))
    said = history.say(in_unknown_language(scene("cats")).lines)
    history.wait(days=2)
    history.pass_days(map(in_unknown_language, SMALL_TALK))
    assert taken(history) == said


def test_passes_over_a_lively_planning_chat() -> None:
    history = after_small_talk()
    said = history.say(scene("cats").lines)
    history.pass_days([scene("camping")])
    assert taken(history) == said


def test_a_doubtful_exchange_is_listed_but_passed_over() -> None:
    history = after_small_talk()
    said = history.say(scene("homework").lines)
    history.wait(days=4)
    advice = history.say(scene("router").lines)
    span = take_excerpt([history.chat], Selection())
    assert (span.chat.messages, span.taken) == (said, 2)
    assert taken(history, Selection(argument=1)) == advice


def test_trims_small_talk_minutes_away_but_keeps_the_claim_and_the_concession() -> None:
    history = after_small_talk()
    history.say(scene("birthday").lines)
    said = history.say(scene("dishwasher").lines)
    history.say(scene("shop").lines)
    span = taken(history)
    assert all(message in span for message in said)
    assert len(span) <= len(said) + 2


@pytest.mark.parametrize("interlude", [(), scene("late").lines])
def test_keeps_an_argument_that_pauses_overnight(interlude: tuple[tuple[str, str], ...]) -> None:
    history = after_small_talk()
    said = history.say(scene("homework").lines[:7])
    history.wait(hours=10)
    said += history.say(interlude)
    said += history.say(scene("homework").lines[7:])
    history.pass_days(SMALL_TALK)
    assert taken(history) == said


def test_keeps_a_concession_made_the_next_morning() -> None:
    history = after_small_talk()
    said = history.say(scene("cats").lines[:-1])
    history.wait(hours=11)
    said += history.say([("B", "ok you win")])
    history.pass_days(SMALL_TALK)
    assert taken(history) == said


def test_keeps_an_argument_with_hours_between_messages() -> None:
    history = after_small_talk()
    history.wait(days=3)
    said = history.say(scene("cats").lines, minutes=300)
    history.wait(days=3)
    history.pass_days(SMALL_TALK)
    assert taken(history) == said


def test_a_reply_brings_in_the_claim_that_it_answers() -> None:
    history = after_small_talk()
    [claim] = history.say([("A", "Keep him in")])
    history.wait(hours=5)
    rest = history.say(scene("cats").lines[1:])
    assert taken(history) == rest
    claim.id = rest[0].reply_to = "claim"
    assert taken(history) == [claim, *rest]


def test_voice_notes_count_as_contributions() -> None:
    history = after_small_talk()
    notes = history.say((who, "") for who in "ABABABAB")
    for note in notes:
        note.attachments = (Attachment(AttachmentKind.VOICE),)
    history.pass_days(SMALL_TALK)
    assert taken(history) == notes


def test_forwarded_texts_are_nobodys_argument() -> None:
    history = after_small_talk()
    said = history.say(scene("film").lines)
    history.wait(days=3)
    for message in history.say(scene("cats").lines):
        message.forwarded = True
    assert taken(history) == said


def test_finds_an_argument_far_back_in_a_long_history() -> None:
    history = after_small_talk()
    said = history.say(scene("cats").lines)
    history.wait(days=2)
    history.pass_days(SMALL_TALK * (WINDOW // 12))
    assert taken(history) == said


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("source", [["cats"], ["late", "shop"], ["film", "keys", "camping"]])
def test_one_long_repetitive_exchange_is_taken_whole(source: list[str], seed: int) -> None:
    texts = [text for name in source for _, text in scene(name).lines]
    history = History()
    said = history.say(zip("AB" * 95, random.Random(seed).choices(texts, k=190), strict=True))
    assert taken(history) == said


def test_a_small_export_is_taken_whole() -> None:
    history = History()
    said = history.say(scene("birthday").lines + scene("cats").lines)
    span = take_excerpt([history.chat], Selection())
    assert (span.chat.messages, span.before, span.after, span.taken) == (said, 0, 0, 1)


def test_a_thread_and_everything_are_taken_whole() -> None:
    history, _, _ = two_arguments()
    thread = replace(history.chat, is_one_argument=True)
    assert take_excerpt([thread], Selection()).chat.messages == history.messages
    assert taken(history, Selection(everything=True)) == history.messages


def test_captions_without_speakers_are_taken_whole() -> None:
    captions = [Message(None, f"caption {number}") for number in range(300)]
    span = take_excerpt([chat_of(captions)], Selection())
    assert (span.chat.messages, span.candidates[0].names) == (captions, ())


def test_without_an_argument_takes_the_latest_conversation() -> None:
    history = after_small_talk()
    said = history.say(scene("late").lines)
    history.say([("A", "ok"), ("B", "home now")], minutes=2000)
    span = take_excerpt([history.chat], Selection())
    assert (span.chat.messages, span.taken, span.candidates, span.after) == (said, None, (), 2)


def test_lists_the_candidates_latest_first_and_counts_what_is_left_out() -> None:
    history, older, newer = two_arguments()
    history.say([("A", "")])
    span = take_excerpt([history.chat], Selection())
    latest, earlier = span.candidates
    assert (span.chat.messages, span.taken) == (newer, 1)
    assert span.before + len(newer) + span.after == len(history.messages) - 1
    assert (latest.number, latest.names) == (1, ("Chloé Marsh", "Dev Patel"))
    assert (earlier.started, earlier.ended) == (older[0].sent_at, older[-1].sent_at)
    assert earlier.messages == len(older)
    assert earlier.first_words.startswith("Cats belong indoors.")


@pytest.mark.parametrize(
    "selection",
    [
        Selection(argument=2),
        Selection(between=("ana", "ben")),
        Selection(sides=(("ana",), ("ben",))),
    ],
)
def test_an_older_argument_is_picked_by_number_or_by_its_people(selection: Selection) -> None:
    history, older, _ = two_arguments()
    span = take_excerpt([history.chat], selection)
    assert (span.chat.messages, span.taken) == (older, 2)


def test_people_who_never_argued_get_their_latest_conversation() -> None:
    history, _, _ = two_arguments()
    said = history.say([("A", "hi"), ("D", "hi"), ("A", "tea?"), ("D", "yes")])
    history.pass_days(SMALL_TALK)
    assert taken(history, Selection(between=("Ana", "Dev"))) == said


@pytest.mark.parametrize("number", [0, 3, -1])
def test_refuses_an_argument_that_was_not_found(number: int) -> None:
    with pytest.raises(InputError, match=rf"no argument {number}: .* 1 \(the latest\) to 2"):
        taken(two_arguments()[0], Selection(argument=number))


def test_refuses_a_chat_without_text() -> None:
    picture = Message("A", "", attachments=(Attachment(AttachmentKind.PICTURE),))
    with pytest.raises(InputError, match="no text messages"):
        take_excerpt([chat_of([picture])], Selection(everything=True))


TEXTS = st.sampled_from(["", " ", *(text for one in scenes() for _, text in one.lines)])
MOMENTS = st.none() | st.integers(0, 3000).map(lambda minutes: START + timedelta(minutes=minutes))
MESSAGES = st.builds(
    Message, st.sampled_from(["A", "B", "C", "?", None]), TEXTS | st.text(), MOMENTS
)
WISHES = st.builds(
    Selection,
    argument=st.sampled_from([None, None, 1]),
    last=st.sampled_from([None, None, 5]),
    between=st.sampled_from([(), (), ("ana", "ben")]),
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(MESSAGES, max_size=5) | st.lists(MESSAGES, min_size=25, max_size=60), WISHES)
def test_any_chat_gives_a_contiguous_span_or_a_refusal(
    messages: list[Message], selection: Selection
) -> None:
    chat = chat_of(messages)
    try:
        span = take_excerpt([chat], selection)
        debaters = choose_debaters(chat, span.chat.messages, selection)
    except InputError:
        return
    texts = [message for message in messages if message.text]
    inside = [message for message in span.chat.messages if message.text]
    assert inside == texts[span.before : len(texts) - span.after]
    assert 2 <= len(debaters) <= 6
