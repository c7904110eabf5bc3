import pytest

from tests.adapters.exports.reading import read_one, said


def srt(*cues, gap=0):
    step = 2 + gap
    return "\n".join(
        f"{n + 1}\n00:00:{n * step:02},000 --> 00:00:{n * step + 2:02},000\n{cue}\n"
        for n, cue in enumerate(cues)
    )


def lines(text):
    chat = read_one(text)
    assert chat.is_one_argument
    assert not chat.people
    return [message.text for message in chat.messages]


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["We should\nbuild it", "now. No,", "never."], ["We should build it now.", "No, never."]),
        (["I was going--", "You were not."], ["I was going--", "You were not."]),
        (["build the", "dam now", "no way"], ["build the dam now", "no way"]),
        (["&gt;&gt; yes it is >> no", "never"], [">> yes it is", ">> no", "never"]),
        (["- Yes.\n- No."], [">> Yes.", ">> No."]),
        (["[Music]", "♪ ♪", "Hello."], ["Hello."]),
        (["How many?", "42", "No."], ["How many?", "42 No."]),
        (["[SIGHS] Yes.", "[Laughing] No."], ["[SIGHS] Yes.", "[Laughing] No."]),
        (["Yes.", "No.", "Yes."], ["Yes.", "No.", "Yes."]),
        (["we should", "we should build it"], ["we should build it"]),
        (["x < 3 and y > 4."], ["x < 3 and y > 4."]),
        (
            ["Well.", "Fact: it leaks.", "Hume: a sceptic."],
            ["Well.", "Fact: it leaks.", "Hume: a sceptic."],
        ),
    ],
)
def test_unnamed_cues(cues, expected):
    assert lines(srt(*cues)) == expected


def test_after_a_pause_nothing_is_joined_or_taken_for_a_repeat():
    assert lines(srt("No.", "No.", "But I", "Stop.", gap=3)) == ["No.", "No.", "But I", "Stop."]


@pytest.mark.parametrize(
    "text",
    [
        "WEBVTT\n\nSTYLE\n::cue {}\n\nintro\n00:01.000 --> 00:02.000\nOne.\n\nNOTE a\nb\n\n"
        "next cue\n00:02.000 --> 00:03.000 line:0\nTwo.\n\n00:03.000 --> 00:04.000\nThree.",
        "0:00:01.000,0:00:02.000\nOne.\n\n0:00:02.000,0:00:03.000\nTwo.\n\n"
        "0:00:03.000,0:00:04.000\nThree.",
        "[00:01.000 --> 00:02.000]  One.\n[00:02.000 --> 00:03.000]  Two.\n"
        "[00:03.000 --> 00:04.000]  Three.",
        "0:01\nOne.\n0:02\nTwo.\n0:03\nThree.",
        srt("One.", "Two.", "Three.").replace("\n\n", "\n"),
        srt("One.", "Two.", "Three.").replace("\n", "\n\n"),
    ],
)
def test_caption_dialects(text):
    assert lines(text) == ["One.", "Two.", "Three."]


@pytest.mark.parametrize(
    "label", ["{} (she/her): ", "<v.loud {}>", "[{}] ", "[{}]: ", ">> {}: ", "- {}: "]
)
def test_named_cues_merge_into_turns(label):
    ana, ben = label.format("Ana Ruiz"), label.format("Ben Li")
    chat = read_one(srt(f"{ana}Cats.", f"{ana}Truly.", f"{ben}No.", f"{ana}No.", "Note: purring."))
    assert said(chat) == [
        ("Ana Ruiz", "Cats. Truly."),
        ("Ben Li", "No."),
        ("Ana Ruiz", "No. Note: purring."),
    ]


def test_a_bare_mark_after_a_name_is_somebody_unknown():
    chat = read_one(srt(">> ANA: Cats.", ">> Dogs."))
    assert said(chat) == [("ANA", "Cats."), (None, ">> Dogs.")]


def test_zoom_names_can_be_odd():
    names = ["Ana | Acme", "ben's iPhone", "Ana | Acme"]
    chat = read_one(srt(*(f"{name}: Point {n}." for n, name in enumerate(names))))
    assert [name for name, _ in said(chat)] == names
