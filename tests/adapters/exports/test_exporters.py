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


def test_telegram_rich_messages_keep_tables_quotations_and_mentions():
    def plain(text):
        return {"type": "plain", "text": text}

    mention = {"type": "mention_name", "user_id": "3", "text": plain("Annie")}
    blocks = [
        {"type": "quote", "text": plain("Cats"), "caption": {"type": "empty"}},
        {"type": "details", "title": mention, "blocks": [{"type": "math", "formula": "1<2"}]},
        {"type": "table", "rows": [{"cells": [{"text": plain("a")}, {"text": plain("b")}]}]},
        {"type": "photo", "caption": {"text": plain("Look")}},
        {"type": "unsupported"},
    ]
    rows = [telegram(0, "Ana", "Hi"), telegram(7, "Bo", "", rich_message={"blocks": blocks})]
    chat = read_one({"messages": rows})
    assert chat.messages[1].text == "> Cats\n\n@Ana\n1<2\na | b\nLook"
    assert (kinds(chat), [m.id for m in chat.messages]) == (["picture", "unknown"], ["0", "7"])


@pytest.mark.parametrize(
    ("quoted", "words"), [("Cats win. So there.", "No"), ("So there.", "> So there.\nNo")]
)
def test_a_quotation_becomes_a_link_or_is_marked(quoted, words):
    text = [{"type": "blockquote", "text": quoted}, "No"]
    chat = read_one(
        {"messages": [telegram(1, "Ana", "Cats win. So there."), telegram(2, "Bo", text)]}
    )
    assert said(chat)[1] == ("Bo", words)
    assert replies(chat) == ({"No": quoted} if words == "No" else {})


def test_slack_blocks_edits_and_shares():
    def row(ts, user, text, **more):
        return {"ts": ts, "user": user, "text": text} | more

    run = [
        {"type": "user", "user_id": "U1"},
        {"type": "text", "text": " 1 <b> 2 "},
        {"type": "link", "url": "https://example.org"},
    ]
    section = {"type": "rich_text_section", "elements": run}
    chat = read_one(
        [
            row("1.0", "U1", "Cats are wrose"),
            {"ts": "2.0", "subtype": "message_changed", "message": row("1.0", "U1", "Cats win")},
            row("3.0", "U2", "", blocks=[{"type": "rich_text", "elements": [section]}]),
            row(
                "4.0", "U2", "No", attachments=[{"is_share": True, "ts": "1.0", "text": "Cats win"}]
            ),
        ]
    )
    assert said(chat) == [
        ("U1", "Cats win"),
        ("U2", "@U1 1 <b> 2 https://example.org"),
        ("U2", "No"),
    ]
    assert (replies(chat), chat.messages[0].edited) == ({"No": "Cats win"}, True)


@pytest.mark.parametrize(
    ("text", "is_speech"),
    [
        ("Laughed at “Cats are\nbetter”", False),
        ("Reacted 😂 to “Something older”", False),
        ("Removed a heart from “Cats are\nbetter”", False),
        ("Le encanta “Cats are\nbetter”", False),
        ("\u200b👍\u200b to “\u200aCats are\nbetter\u200a”", False),
        ("Loved an image", False),
        ("SharePlay Message\nEnded", False),
        ("Loved “Dune”", True),
        ("You said “Cats are better”", True),
        ("FaceTime", True),
    ],
)
def test_reactions_and_calls_that_arrive_as_text(text, is_speech):
    stamp = "Mar 15, 2025  3:07:00 PM"
    chat = read_one(f"{stamp}\nMe\nCats are\nbetter\n\n{stamp}\nBen\n{text}\n")
    assert said(chat)[1:] == [("Ben", text)] * is_speech


def test_an_instagram_edit_replaces_only_its_own_first_wording():
    texts = [
        "Cats are wrose than dogs",
        "Lunch?",
        "Cats are better than dogs (edited)",
        "At two (edited)",
    ]
    chat = read_one({"messages": [{"sender_name": "Ana", "content": each} for each in texts[::-1]]})
    assert [text for _, text in said(chat)] == ["Cats are better than dogs", "Lunch?", "At two"]


def test_element_json():
    def event(id, sender, content, type="m.room.message", **more):
        fields = {"event_id": id, "sender": f"@{sender}:example.org", "origin_server_ts": 1}
        return fields | {"type": type, "content": content} | more

    def text(body, **relation):
        return {"msgtype": "m.text", "body": body, "m.relates_to": relation}

    edit = text("* Cats", rel_type="m.replace", event_id="$1") | {"m.new_content": text("Cats")}
    reply = text("> <@ana:example.org> Cast\n\nNo", **{"m.in_reply_to": {"event_id": "$1"}})
    events = [
        event("$0", "ana", {"displayname": "Ana"}, "m.room.member", state_key="@ana:example.org"),
        event("$1", "ana", text("Cast")),
        event("$2", "ana", edit),
        event("$3", "ben", reply),
        event("$4", "ben", {"m.relates_to": {"key": "👍"}}, "m.reaction"),
        event("$5", "ben", {"msgtype": "m.image", "body": "cat.png"}),
        event("$6", "ben", {"ciphertext": "x"}, "m.room.encrypted"),
        event("$7", "ben", {}),
    ]
    chat = read_one({"room_name": "Pets", "messages": events})
    assert (said(chat), replies(chat)) == ([("Ana", "Cats"), ("ben", "No")], {"No": "Cats"})
    assert (kinds(chat), chat.messages[0].id) == (["picture", "unknown"], "$1")


def test_element_html():
    def tile(id, name, inside):
        sender = (
            f'<span class="mx_DisambiguatedProfile_displayName">{name}</span>'
            f'<button class="mx_BaseAvatar" title="@{name.lower()}:example.org">A</button>'
        )
        return (
            f'<li class="mx_EventTile" data-event-id="{id}">{sender if name else ""}'
            f'<span class="mx_MessageTimestamp">15:07</span>{inside}</li>'
        )

    body = '<div class="mx_EventTile_body">{}</div>'.format
    reply = '<blockquote>In reply to <a class="mx_reply_anchor" href="#$1">this</a></blockquote>'
    chat = read_one(
        '<html><main class="mx_RoomView">'
        '<h2 class="mx_DateSeparator_dateHeading">Wed, Mar 4, 2026</h2>'
        + tile("$0", "", '<div class="mx_TextualEvent">Ana joined the room</div>')
        + tile("$1", "Ana", body("Cats"))
        + tile("$2", "", '<div class="mx_MImageBody"></div>')
        + tile("$3", "Ben", reply + body("No"))
    )
    assert (said(chat), replies(chat)) == ([("Ana", "Cats"), ("Ben", "No")], {"No": "Cats"})
    assert (kinds(chat), str(chat.messages[0].sent_at)) == (["picture"], "2026-03-04 15:07:00")
