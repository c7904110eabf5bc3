import pytest

from adapters.exports.reader import read_export
from bot.errors import InputError
from tests.adapters.exports.reading import read_one, said

TURNS = [
    ("Ana", "Cats are better."),
    ("Ben", "No: dogs are."),
    ("Ana", "Prove it."),
    ("Ben", "Later."),
]


@pytest.mark.parametrize(
    "layout",
    [
        "{}: {}",
        "{}:{}",
        "{} : {}",
        "{}：{}",
        "{}:\t{}",
        "**{}:** {}\n",
        "**{}**: {}\n",
        "- {}: {}",
        "[{}]: {}",
        "<{}> {}",
        "[10:32] <{}> {}",
        "[00:01:15] {}: {}",
        "10:32 {}: {}",
        "{} (00:15): {}",
        "{}: (00:15)\n{}\n\n(00:20)\n",
        "{}: 03-04 15:07:11\n{}\n",
        "{} [00:01:15]:\n{}\n",
        "{} (she/her): {}",
        "{}:\n\t{}",
        "10:32:01 From {} to Everyone:\n\t{}",
        "{}  0:03\n{}\n",
        "{} (00:03)\n{}\n",
        "{}\n00:01:15\n{}\n",
        "**{}**\n{}\n",
        "> {}:\n{}\n",
        "[{}] 15:07:11\n{}\n",
    ],
)
def test_layouts(layout):
    chat = read_one("\n".join(layout.format(*turn) for turn in TURNS))
    assert said(chat) == TURNS
    assert chat.is_one_argument


@pytest.mark.parametrize(
    "line",
    [
        "Note: this matters",
        "Here's the thing: it matters",
        "My worry is simple: money",
        "Step 2: profit",
        "https://example.org/a",
        "Aquinas said: be just",
        "Exhibit A: the sofa",
        "Speaker 2: I concede",
        "Denmark: 40 per cent\nSweden: 30 per cent",
        "Denmark: It works.\nThe Netherlands: It works too.",
        "Two cities:\nOslo: It works.\nLyon: It works too.",
        "> Ben: No.",
        "> Ben:\n> No.",
        "at 10:30 we left",
        "15/03/2025, 15:07 - Cy: a pasted line",
    ],
)
def test_a_colon_inside_a_message_starts_no_turn(line):
    chat = read_one(f"Ana: Cats win.\nBen: No.\nAna: Look here.\n{line}\nBen: Still no.")
    assert said(chat)[2] == ("Ana", f"Look here.\n{line}")


def test_someone_who_speaks_once_is_a_speaker():
    chat = read_one("Ana: Cats.\nBen: Dogs.\nCy Young: Both are fine.\nAna: No.\nBen: No.")
    assert said(chat)[2] == ("Cy Young", "Both are fine.")


@pytest.mark.parametrize("name", ["fen_32", "fen|away", "fen__", "fen[1]"])
def test_a_nick_is_a_speaker(name):
    turns = [*TURNS[:2], (name, "Both are fine."), *TURNS[2:]]
    assert said(read_one("\n".join(f"[15:07] {who}: {text}" for who, text in turns))) == turns


def test_a_list_may_start_on_the_speakers_own_line():
    chat = read_one("Ana: Cats.\nBen: See these:\nOslo: Dogs win.\nAna: No.\nBen: Yes.")
    assert said(chat)[1] == ("Ben", "See these:\nOslo: Dogs win.")


def test_countries_may_be_the_speakers():
    turns = [("France", "Aye."), ("Peru", "No."), ("Ghana", "Aye."), ("France", "Carried.")]
    assert said(read_one("\n".join(map(": ".join, turns)))) == turns


def test_words_under_a_bare_name_may_start_with_another_name():
    turns = [("Ana", "Cats."), ("Ben", "Ana: you are wrong."), ("Ana", "No."), ("Ben", "Yes.")]
    assert said(read_one("\n\n".join(map(":\n".join, turns)))) == turns


def test_a_title_and_a_form_above_the_turns_are_passed_over():
    chat = read_one("# Pets\nDate: 3 May\nTopic: cats\n\n" + "\n".join(map(": ".join, TURNS)))
    assert said(chat) == TURNS


def test_a_full_name_that_is_later_shortened_is_one_person():
    chat = read_one("ANA RUIZ: Cats win.\nBEN LI: They do not.\nRUIZ: They do.\nLI: Never.")
    assert [name for name, _ in said(chat)] == ["ANA RUIZ", "BEN LI"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Ana: Cats win.\nBen: No.",
        "ana: cats are much better\nben: no they are not",
        "<Divya> Cats win.\n<Ben Li> They do not.\n<Divya> They do.",
        "Q: Why cats?\nA: They purr.\nQ: So?\nA: So there.",
        "小林：猫比狗好。\n小郭：我不同意。",
        "Speaker 1: Cats win.\nSpeaker 2: They do not.\nSpeaker 1: They do.",
    ],
)
def test_short_exchanges(text):
    chat = read_one(text)
    assert (len(chat.people), len(chat.messages)) == (2, text.count("\n") + 1)


@pytest.mark.parametrize(
    "text",
    [
        "It was late. She had one thought: leave.\n\nHe had another: stay.\nThey argued.",
        "name: demo\nservices:\n  web:\n    image: nginx\n  db:\n    image: pg\n",
        "- host: alpha\n  port: 80\n- host: beta\n  port: 81\n",
        "steps:\n  - run: make it all\n    env: prod\n  - run: make test now\n    env: dev\n",
        "From: Ana <a@example.org>\nTo: Ben\nSubject: Lunch at noon\nDate: Monday\n\nShall we?\n",
        "2025-03-15 10:00:01 - INFO: started up\n2025-03-15 10:00:02 - ERROR: fell over\n",
        "[2025-03-15 10:00:01] app.INFO: started up\n[2025-03-15 10:00:02] app.ERROR: fell\n",
        "[2025-03-15 10:00:01] server started\n[2025-03-15 10:00:02] server stopped\n",
        "INFO: started the server\nWARNING: disk is full\nINFO: stopped the server\n",
        "Mar 15 10:00:01 box sshd[12]: opened a session\nMar 15 10:00:02 box cron[9]: ran a job\n",
        "class A:\n  x: int = 1\n  y: str = 'a b'\n\nclass B:\n  x: int = 2\n  y: str = 'c d'\n",
        "a {\n  color: red;\n  margin: 0 auto;\n}\nb {\n  color: blue;\n  margin: 0 auto;\n}\n",
        "Venue: upstairs room\nBring: folding chairs\n",
        "Monday: gym and shopping\nTuesday: dinner with the family\nFriday: nothing planned yet\n",
        "Lunch  12:30\nDinner  19:00\n",
        "Wheel-Version: 1.0\nGenerator: a tool\nPure: yes it is\nTag: a b\nTag: c d\n",
        "city,people\nOslo,700000\nBergen,290000\n",
        "BEGIN:VCARD\nFN:Ana Ruiz\nEND:VCARD\nBEGIN:VCARD\nFN:Ben Li\nEND:VCARD\n",
        "[1] A footnote.\n[2] Another one.\n",
    ],
)
def test_other_text_is_not_a_chat(text):
    with pytest.raises(InputError, match="not a recognised chat"):
        read_export(text.encode())


def test_two_short_lines_are_a_chat():
    (chat,) = read_export(b"alice: cats are better\nbob: dogs are better")
    assert [message.text for message in chat.messages] == ["cats are better", "dogs are better"]


@pytest.mark.parametrize(
    "line", ["* Ben sighs", "Ben set the topic", "Cy left the room (quit: bye)."]
)
def test_a_stamped_action_or_notice_joins_no_message(line):
    chat = read_one("\n".join(f"[15:07] {who}: {text}\n[15:07] {line}" for who, text in TURNS))
    assert (said(chat), chat.unplaced) == (TURNS, 4)


def test_a_list_of_those_present_is_no_turn():
    chat = read_one("MODERATOR:\nCy Young\n\n" + "\n".join(map(": ".join, TURNS)))
    assert (said(chat), chat.unplaced) == (TURNS, 2)


def test_a_stamped_sentence_about_a_speaker_stays_in_its_turn():
    chat = read_one("\n".join(f"[15:07] {who}: {text}\n[15:07] Ben knows." for who, text in TURNS))
    assert said(chat) == [(who, f"{text}\nBen knows.") for who, text in TURNS]
