"""What exporters write beyond the samples: other versions, forwards, bots and notices."""

import pytest

from adapters.exports.reader import read_export
from bot.errors import InputError
from tests.adapters.exports.reading import SAMPLES, kinds, read_one, replies, said, to_bytes


def telegram(id, name, text, **more):
    return {
        "id": id,
        "type": "message",
        "from": name,
        "from_id": len(name or ""),
        "text": text,
    } | more


def test_telegram_people():
    mention = {"type": "mention_name", "text": "Annie", "user_id": 3}
    invite = {"id": 1, "type": "service", "actor": "Ana", "actor_id": "user3", "members": ["Cy"]}
    rows = [invite, telegram(2, "Ana", "Hi", reply_to_message_id=1), telegram(3, None, [mention])]
    chat = read_one({"messages": rows})
    assert said(chat) == [("Ana", "Hi"), ("Deleted Account", "@Ana")]
    assert [(p.name, p.aliases, p.named) for p in chat.people.values()] == [
        ("Ana", ("Annie",), True),
        ("Deleted Account", (), False),
        ("Cy", (), True),
    ]
    assert not replies(chat)


def test_a_whole_account_gives_the_chats_that_have_words():
    chats = [
        {"name": "Pets", "messages": [telegram(1, "Ana", "Cats")]},
        {"name": "Photos", "messages": [telegram(1, "Ana", "", photo="photos/1.jpg")]},
        {"name": None, "messages": [telegram(1, "Bo", "Dogs")]},
    ]
    assert [chat.title for chat in read_export(to_bytes({"chats": {"list": chats}}))] == [
        "Pets",
        "Bo",
    ]


@pytest.mark.parametrize(
    ("file", "cut_at"), [("tg_messages.html", "Drills"), ("discord.html", "Drills")]
)
def test_a_page_that_stops_inside_a_message_is_refused(file, cut_at):
    page = (SAMPLES / file).read_text(encoding="utf-8")
    with pytest.raises(InputError, match="cut off"):
        read_export(page[: page.index(cut_at)].encode())


def test_discord_json_resolves_raw_mentions_and_keeps_forwards():
    ana = {"id": "1", "name": "ana_r", "nickname": "Ana"}
    ben = {"id": "2", "name": "ben"}
    forward = {"forwardedMessage": {"content": "News"}, "reference": {"messageId": "9"}}
    rows = [
        {
            "id": "7",
            "timestamp": "",
            "author": ben,
            "content": "<@!1> <:cat:55>",
            "mentions": [ana],
        },
        {"id": "8", "timestamp": "", "author": ben, "content": ""} | forward,
    ]
    chat = read_one({"guild": {"id": "5"}, "channel": {"id": "6"}, "messages": rows})
    assert said(chat) == [("ben", "@Ana :cat:"), ("ben", "News")]
    assert chat.people["1"].aliases == ("ana_r",)
    assert chat.messages[0].link == "https://discord.com/channels/5/6/7"
    assert (chat.messages[1].forwarded, chat.messages[1].reply_to) == (True, None)


def test_discord_text_of_an_older_version():
    rule = "=" * 62
    chat = read_one(
        f"{rule}\nGuild: G\nChannel: pets\n{rule}\n\n"
        "[15-Mar-21 03:07 PM] Ana#1234\nYou said\n[14-Mar-21 01:00 PM] Ben#9999\nnever\n\n"
        "{Embed}\nA page's title\n\n[15-Mar-21 03:08 PM] Ben#9999\nJoined the server.\n\n"
        "[15-Mar-21 03:09 PM] Ben#9999\nSo?\n"
    )
    assert said(chat) == [("Ana", "You said\n[14-Mar-21 01:00 PM] Ben#9999\nnever"), ("Ben", "So?")]


def test_discord_csv_saved_by_a_spreadsheet():
    chat = read_one(
        "AuthorID;Author;Date;Content\n7E+17;ana;15.03.2025 15:07;Cats\n;;;\n"
        '7E+17;ben;15.03.2025 15:08;"No; dogs"\n'
    )
    assert said(chat) == [("ana", "Cats"), ("ben", "No; dogs")]
    assert str(chat.messages[1].sent_at) == "2025-03-15 15:08:00"


def test_slack_markup():
    text = "<!here> <@U2|ben> <#C1|pets> <https://example.org|this> &amp;lt; &lt;b&gt;"
    chat = read_one([{"ts": "1742212811.1", "user": "U1", "text": text}])
    assert said(chat) == [("U1", "@here @ben #pets this (https://example.org) &lt; <b>")]


@pytest.mark.parametrize(
    ("content", "is_speech"),
    [
        ("Ana named the group Pets.", False),
        ("Ana reacted ❤ to your message ", False),
        ("Ana sent an attachment.", False),
        ("Liked a message", False),
        ("You missed a call from Ana.", False),
        ("Ben left the group.", True),
        ("You reacted badly to your message being ignored", True),
        ("café", True),
    ],
)
def test_messenger_notices(content, is_speech):
    rows = [{"sender_name": "Ana Ruiz", "content": text} for text in (content, "Hi")]
    assert [text for _, text in said(read_one({"messages": rows}))] == ["Hi", content][
        : 1 + is_speech
    ]


def test_messenger_html():
    def box(name, body, minute):
        return (
            f'<div class="pam _a6-g"><h2 class="_a6-h">{name}</h2><div class="_a6-p"><div>{body}'
            f'</div></div><div class="_a6-o">Mar 15, 2025 3:0{minute} pm</div></div>'
        )

    chat = read_one(
        "<html><title>Pets</title>"
        + box("Ben", '<div>No &amp; no</div><ul class="_a6-q"><li>❤Ana</li></ul>', 9)
        + box("Ana", '<a href="1.jpg"><img src="photos/1.jpg"></a>', 8)
        + box("Ana", "<div>Cats</div>", 7)
    )
    assert (chat.title, kinds(chat)) == ("Pets", ["picture"])
    assert said(chat) == [("Ana", "Cats"), ("Ben", "No & no")]
    assert str(chat.messages[0].sent_at) == "2025-03-15 15:07:00"


def test_signal_keeps_typed_quotes_and_links():
    chat = read_one(
        "[2025-03-15 15:07:00] Me: > cats\nsee [this](https://example.org)  \n(- Cy: 👍 -)\n"
        "[2025-03-15 15:08:00] Ben:   [note.m4a](./media/my%20note.m4a)  \n"
    )
    assert said(chat) == [("Me", "> cats\nsee [this](https://example.org)")]
    assert chat.messages[1].attachments[0].file == "media/my note.m4a"
    assert {name: p.named for name, p in chat.people.items()} == {
        "Cy": True,
        "Me": False,
        "Ben": True,
    }


def test_signal_backup_reactions_are_not_words():
    chat = read_one(
        "[Mar 15, 2025 15:07:00] <Ana> Cats (Ben: 👍; Cy: ❤️)\n"
        "[Mar 15, 2025 15:08:00] <Ben> Dogs (see: page 4)\n"
    )
    assert said(chat) == [("Ana", "Cats"), ("Ben", "Dogs (see: page 4)")]


def test_imessage_edits_announcements_and_tapbacks():
    chat = read_one(
        "Mar 15, 2025  3:07:00 PM\nMe\nMar 15, 2025  3:07:00 PM Cats are wrose\n"
        "Edited 9 seconds later: Cats are better\nTapbacks:\nLiked by Cy\n\n"
        "Mar 15, 2025  3:08:00 PM Ben renamed the conversation to Pets\n\n"
        "Mar 15, 2025  3:09:00 PM\nBen\nLoved by nobody, cats\nSent with Slam\n\n"
        "Mar 15, 2025  3:10:00 PM\nBen\n/Users/a/Library/Messages/Attachments/Audio Message.caf\n"
    )
    assert said(chat) == [("Me", "Cats are better"), ("Ben", "Loved by nobody, cats")]
    assert (chat.messages[0].edited, kinds(chat)) == (True, ["voice"])
    assert "Cy" in chat.people
