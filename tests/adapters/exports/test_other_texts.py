import pytest

from bot.errors import InputError
from tests.adapters.exports.reading import read_one, said

README = """# Widget

Widget turns one thing into another.

## Fast mode

It skips the checks.

Benefit: it is over in a second or two.
Drawback: it may miss a broken file.

## Safe mode

It runs them all.

Benefit: nothing broken gets through it.
Drawback: it takes about a minute.
"""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (README, "a document with headings"),
        ("v1.1.0\n" + "- CLI: a flag for colours.\n- API: a list of users.\n" * 2, "a changelog"),
        (
            "2026-03-04 15:07 - Ana - Cats win\n2026-03-04 15:08 - Ben - Look: they do not\n" * 2,
            "a format that I do not know",
        ),
        ("# Widget\n\nSpeed: it is very fast.\n\n## More\n\nSize: it is very small.", "headings"),
        (
            "From: Ana\nTo: Ben\nSubject: Plan\n\nHall: paint it blue.\nGarden: leave it be.",
            "an e-mail",
        ),
        ("who,words\nAna,Look: cats win\nBen,Look: dogs win\nAna,See: no\n", "a table"),
        ("[server]\nHost: the one in the attic\nport = 80\nretries = 3\n", "a settings file"),
        ("web:\n  image: nginx\ndb:\n  image: pg\n", "a settings file"),
        ("int main() {\nAgain: try_it(1);\nDone: return 0;\n}\n", "source code"),
        (
            "[2026-03-04 10:00:01] web: INFO it is up\n[2026-03-04 10:00:02] db: ERROR it fell",
            "log",
        ),
        ("2026-03-04 10:00:01\tINFO\tit is up\n2026-03-04 10:00:02\tWARN\tit is slow\n", "log"),
        ("<p>Ana: Cats are better.</p>\n<p>Ben: No they are not.</p>", "a web page"),
        ("<?xml version='1.0'?>\n<smses><sms body='Cats'/></smses>", "XML"),
        (
            "Room: The pets club\nExported: by Ana today\n\nAna | 04.03.2026 | 15:07\nCats win.\n"
            "Ben | 04.03.2026 | 15:08\nCost side: they do not.\nAna | 04.03.2026 | 15:09\nThey do.",
            "a format that I do not know",
        ),
        (
            "Sent by: Ana Ruiz\nAt: 15:07\nSays: Cats are better.\n\n"
            "Sent by: Ben Li\nAt: 15:08\nSays: No they are not.\n\n"
            "Sent by: Ana Ruiz\nAt: 15:09\nSays: They really are.\n",
            "a format that I do not know",
        ),
        (
            "# Widget\n\nIt is a tool.\n\nLinux: get it with apt.\nMac: get it with brew.",
            "who wrote",
        ),
        ("Introduction:\nWe study cats here.\n\nDiscussion:\nCats are found good.", "who wrote"),
        ("[2026-03-04 10:00:01] nginx: it is up\n[2026-03-04 10:00:02] db: so is this", "a format"),
        ('{"messages": [{"author": "Ana", "content": "Cats", "timestamp": 1}]}', "This JSON"),
    ],
)
def test_a_file_that_is_no_chat_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_one(text)


def test_a_debate_with_headings_and_long_turns_is_read():
    chat = read_one(
        "# The bridge debate\n\n## Opening\n\nMODERATOR: Good evening to you both.\n\n"
        "SENATOR QUILL: Tolls are fair.\n\nDrivers wear the bridge out.\n\n(APPLAUSE)\n\n---\n\n"
        "## Rebuttal\n\nMODERATOR: Your answer, please.\n\nMAYOR TALLOW: We all gain from it.\n\n"
        "SENATOR QUILL: Not everyone does."
    )
    assert [(name, " ".join(text.split())) for name, text in said(chat)[1:3]] == [
        ("SENATOR QUILL", "Tolls are fair. Drivers wear the bridge out."),
        ("MODERATOR", "Your answer, please."),
    ]
    assert (len(chat.messages), chat.unplaced) == (5, 3)


def test_headings_inside_a_speech_are_not_speakers():
    speech = (
        "Friends,\n\n**Clash One:** It is fair.\n\n**Clash {}:** It is cheap.\n\n**On tolls**\nNo."
    )
    turns = [("Government", speech.format("Two").replace("One", "Zero")), ("Opposition", "Not so.")]
    turns += [("Government", speech.format("Three").replace("tolls", "tax")), ("Opposition", "No.")]
    assert said(read_one("\n\n".join(map(": ".join, turns)))) == turns


def test_an_article_that_quotes_a_dialogue_is_refused():
    prose = "The author goes on about the bridge.\n"
    with pytest.raises(InputError, match="not a recognised chat"):
        read_one(prose * 5 + "Ana: It is a fair toll.\nBen: No, it is not.\n" * 2 + prose * 60)


def test_people_may_paste_code():
    turns = [
        ("Ana", "This is the clear way:\nif (a) {\nb();\n}"),
        ("Ben", "No, it wastes a line."),
    ] * 2
    assert said(read_one("\n".join(map(": ".join, turns)))) == turns


@pytest.mark.parametrize(
    "text",
    [
        "Garden club\n\nBudget: More goes on seeds.\nAction: Ana orders them.\n"
        "Decision: The fee stays.\nAction: Ben books the hall.\nDecision: We meet in May.",
        "Plot: It is not slow.\nActing: You will like it.\nMusic: I did not notice it.",
        "导出时间：2026年1月2日\n聊天对象：小红\n\n小明 → 猫好\n小红 → 狗好\n小明 → 不对",
        "feat: add a dark mode\nfix: stop the crash\nfix: mend the date\nfeat: export a table\n"
        "chore: bump the version\nfix: mend the time",
        "Hi Ben,\nTwo things.\nBudget: It is ten percent over.\nHiring: It starts next week.",
        "Breakfast: Eggs on toast.\nLunch: Soup and bread.\nDinner: Rice and beans.\n" * 2,
        "Kim: Thea\nMetin: Kediler daha iyi.\n\nKim: Osric\nMetin: Hayır, köpekler.\n" * 2,
    ],
)
def test_labels_that_name_things_are_not_debaters(text):
    with pytest.raises(InputError, match="say who wrote what"):
        read_one(text)


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (("Remote", "Office"), "It saves a great deal."),
        (("Moderator", "Landlord", "Tenant"), "It saves a great deal."),
        (("Hunter", "Rose", "Will"), "It saves a great deal."),
        (("walrus", "pickle", "toaster"), "It saves a great deal."),
        (("Sage", "River", "River"), "It saves a great deal."),
        (("Walrus", "Pickle", "Toaster"), "That is not what you said."),
    ],
)
def test_ordinary_words_may_be_debaters(names, words):
    turns = [(name, words) for name in names] * 2
    assert said(read_one("Motion: Work at home\n" + "\n".join(map(": ".join, turns)))) == turns
