from datetime import datetime

import pytest

from tests.adapters.exports.reading import kinds, read_one, replies, said

TURNS = [
    ("Ana Ruiz", "Cats are better.\nMeet me at 10:30"),
    ("Ben Li", "No: dogs are."),
    ("Ana Ruiz", "Prove it"),
    ("Ben Li", "Later"),
]


@pytest.mark.parametrize(
    "layout",
    [
        "{}, [15.03.25 15:07]\n{}\n",
        "{}, [Mar 15, 2025 at 3:07:00\u202fPM]:\n{}\n",
        "{}, [15 мар. 2025 г., 15:07:00]:\n{}\n",
        "{} — Today at 3:07 PM\n{}",
        "{} — 15:07\n{}",
        "{} — gestern um 15:07 Uhr\n{}",
        "{}\nOP\n — 3/15/25, 3:07 PM\n{}",
        "{} [OWLS],  — 3/15/25, 3:07 PM\n{}",
        "{}Role icon, Mods — 3/15/25, 3:07 PM\n{}",
        "{}\nRole icon, Mods — Yesterday at 15:07\n{}",
        "{}  3:07 PM\n{}\n",
        "{}:coffee:  3:07 PM\n{}\n:+1:\n2\n\n3 replies\nLast reply today at 4:00 PMView thread\n",
        "{}\n  Yesterday at 3:07 PM\n{} (edited) ",
        "{}\n:coffee:  3:07 PM\n{}",
        "{}\n  2 hours ago\n{}",
        "{} [3:07 PM]\n{}",
        "[3:07 PM] {}\n{}\nlike 1",
        "[3/15 3:07 PM] {}\n{}",
        "Some words... by {0}\n{0}\nMonday 3:07 PM\n\n{1}\n",
        "{}\n3/15/2025 3:07 PM\n{}\n",
    ],
)
def test_names_above_the_text(layout):
    assert said(read_one("\n".join(layout.format(*turn) for turn in TURNS))) == TURNS


def test_slack_follow_ups_belong_to_the_same_person():
    chat = read_one(
        "Ana  7:58 PM\nCats\n7:59\nTruly\n\nJira\nAPP  8:00 PM\nDone\n\nBen  8:01 PM\nNo"
    )
    assert said(chat) == [("Ana", "Cats"), ("Ana", "Truly"), ("Ben", "No")]


def test_discord_bots_and_pictures_are_not_words():
    chat = read_one(
        "ana — 3/15/25, 11:58 PM\nCats\nImage\n[11:59 PM]\nTruly\nMarch 16, 2025\n"
        "Ranks\nAPP\n — 12:00 AM\nLevel up\nben — 12:01 AM\nNo"
    )
    assert said(chat) == [("ana", "Cats"), ("ana", "Truly"), ("ben", "No")]
    assert kinds(chat) == ["picture"]
    assert chat.messages[-1].sent_at == datetime(2025, 3, 16, 0, 1)


@pytest.mark.parametrize("header", ["{}, [15.03.25 15:07]\n", "[15.03.25 15:07] {}: "])
def test_telegram_tags_become_fields(header):
    ana, ben = header.format("Ana"), header.format("Ben")
    chat = read_one(
        f"{ana}[ Photo ]\nLook\n\n{ben}[In reply to Ana]\nSo?\n\n{ana}[Forwarded from News]\nFacts"
    )
    assert said(chat) == [("Ana", "Look"), ("Ben", "So?"), ("Ana", "Facts")]
    assert (replies(chat), kinds(chat)) == ({"So?": "Look"}, ["picture"])
    assert chat.messages[-1].forwarded


def test_a_telegram_reply_named_in_its_header_is_linked_by_its_quotation():
    lines = ["Ana: Cats win easily", "Ana: Lunch?", "Ben in reply to Ana:\n> Cats win...\nNever"]
    chat = read_one("\n".join(f"[15.03.25 15:07] {line}" for line in lines))
    assert said(chat)[2] == ("Ben", "Never")
    assert replies(chat) == {"Never": "Cats win easily"}


def test_messenger_page():
    chat = read_one(
        "Today at 3:07 PM\nAna\nAna Ruiz\nCats are better\nEnter\nYou sent\nDogs are\nEnter\n"
        "Ana replied to you\nOriginal message:\nDogs are\nProve it\nEnter\n"
    )
    assert said(chat) == [
        ("Ana Ruiz", "Cats are better"),
        ("You", "Dogs are"),
        ("Ana Ruiz", "Prove it"),
    ]
    assert replies(chat) == {"Prove it": "Dogs are"}
    assert not chat.people["You"].named
