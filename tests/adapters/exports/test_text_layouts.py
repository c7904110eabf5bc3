"""The line-based formats as their apps write them on other platforms and in other languages."""

from datetime import datetime
from unicodedata import normalize

import pytest

from adapters.exports.reader import read_export
from tests.adapters.exports.reading import SAMPLES, kinds, read_one, replies, said, zipped

TURNS = [("Ana", "Cats are better."), ("Ben", "No: dogs are."), ("Ana", "Prove it.")]
AT = datetime(2026, 3, 4, 15, 7)


def written(title, layout, turns=TURNS):
    return title + "\n".join(layout.format(*turn) for turn in turns) + "\n"


@pytest.mark.parametrize(
    ("source", "title", "layout"),
    [
        ("IRC", "--- Log opened Wed Mar 04 15:00:00 2026\n", "15:07 <@{}> {}"),
        ("IRC", "--- Day changed Wed Mar 04 2026\n", "15:07:00 <     {}> {}"),
        ("IRC", "", "[2026-03-04T15:07:00.000Z] <{}> {}"),
        ("IRC", "[2026-03-04 15:00:00] → Cy joined (cy@host)\n", "[2026-03-04 15:07:00] <{}> {}"),
        ("IRC", "2026-03-04 15:00:00\t-->\tCy (cy@h) has joined\n", "2026-03-04 15:07:00\t+{}\t{}"),
        ("Zoom chat", "", "2026-03-04 15:07:00 From {} to Everyone:\n\t{}\n"),
        ("Zoom chat", "", "2026-03-04 15:07:00 From {} (she/her) To Cy(Direct Message):\n\t{}"),
        ("Zoom chat", "", "2026-03-04 15:07:00 Von {} an Alle:\n\t{}"),
        (
            "LINE",
            "[LINE] Benとのトーク履歴\n保存日時：2026/03/05 09:00\n\n2026/03/04(水)\n",
            "15:07\t{}\t{}",
        ),
        (
            "LINE",
            "Chat history in Pets\nSaved on: 3/5/2026, 09:00\n\nWed, 3/4/2026\n",
            "3:07 PM\t{}\t{}",
        ),
        ("LINE", "[LINE] 与Ben的聊天记录\n\n2026/3/4周三\n", "下午03:07\t{}\t{}"),
        ("LINE", "[LINE] แชท\nบันทึกเมื่อ: 5/3/2569 09:00\n\nพ. 4/3/2569\n", "15:07\t{}\t{}"),
        ("LINE", "2026.03.04 Wednesday\n", "15:07 {} {}"),
        ("KakaoTalk", "------- Wednesday, March 4, 2026 -------\n", "[{}] [3:07 PM] {}"),
        ("KakaoTalk", "------- 2026년 3월 4일 수요일 -------\n", "[{}] [15:07] {}"),
        ("KakaoTalk", "2026년 3월 4일 오후 3:07\n", "2026년 3월 4일 오후 3:07, {} : {}"),
        (
            "KakaoTalk",
            "Talk_2026.3.5 09:00-1.txt\n",
            "2026년 3월 4일 수요일\n2026. 3. 4. 15:07, {} : {}",
        ),
        ("KakaoTalk", "----- 2026년 3월 4일 -----\n", normalize("NFD", "[{}] [오후 3:07] {}")),
        ("KakaoTalk", "Wednesday, March 4, 2026\n", "Mar 4, 2026, 3:07 PM, {} : {}"),
        ("KakaoTalk", "", "March 4, 2026 at 3:07 PM, {} : {}"),
        (
            "KakaoTalk",
            "3:07pm, March 4, 2026, Ana invited Ben.\n",
            "3:07pm, March 4, 2026, {} : {}",
        ),
        ("KakaoTalk", "Date,User,Message\n", '2026-03-04 15:07:00,"{}","{}"'),
        ("QQ", "======\n消息对象:Ben\n======\n\n", "2026-03-04 15:07:00 {}\n{}\n"),
        ("QQ", "", "2026/3/4 15:07:00 【管理员】{0}<{0}@example.org>\n{1}\n"),
        ("Element", "", "Wed, Mar 4, 2026, 3:07:00 PM - {}: {}"),
        ("Element", "", "Wed, 4 Mar 2026, 15:07:00 - {0} (@{0}:example.org): {1}"),
        ("Element", "", "Mi., 4. März 2026, 15:07:00 - {}: {}"),
        ("Element", "", "mer. 4 mars 2026, 15:07:00 - {}: {}"),
        ("Element", "", "2026年3月4日(水) 15:07:00 - {}: {}"),
        ("Element", "3/4/2026, 3:00:00 PM - Cy joined the room\n", "3/4/2026, 3:07:00 PM - {}: {}"),
        ("Matrix", "", "[3/4/26 3:07 PM] @{}:example.org: {}\n\n--------\n"),
        ("WhatsApp", "# WhatsApp Chat Export: Ben\n\n## 4 March 2026\n\n", "[15:07] **{}:** {}\n"),
    ],
)
def test_dated_layouts(source, title, layout):
    chat = read_one(written(title, layout))
    assert (chat.source, said(chat), chat.unplaced) == (source, TURNS, 0)
    assert chat.messages[0].sent_at == AT


@pytest.mark.parametrize(
    "layout",
    [
        "Mar 04 15:07:00 <{}>\t{}",
        "(3:07:00 PM) <{}> {}",
        "15:07:00\t From {} : {}",
        "15:07:00 From  {}  to  Everyone : {}",
        "00:07:00\t{}:\t{}",
    ],
)
def test_layouts_without_a_full_date(layout):
    assert said(read_one(written("", layout))) == TURNS


@pytest.mark.parametrize(
    "notice",
    [
        "15:08 -!- cy [~cy@host] has joined #pets",
        "15:08 * cy (~cy@host) has left #pets",
        "15:08 * cy has quit (Ping timeout: 240 seconds)",
        "15:08 *** Parts: cy (~cy@host) (bye)",
        "15:08 * cy sets mode: +o Ana",
        "=== cy is now known as cy_away",
    ],
)
def test_irc_notices_are_left_out_and_name_a_member(notice):
    chat = read_one(f"15:07 <Ana> Cats\n{notice}\n15:09 <Ben> Dogs")
    assert (said(chat), chat.unplaced) == ([("Ana", "Cats"), ("Ben", "Dogs")], 0)
    assert "cy" in chat.people


def test_an_irc_action_and_a_new_nick_stay_with_their_person():
    chat = read_one(
        "15:07 <ana> Cats\n15:07 <ben> Dogs\n15:08  * ana sighs\n"
        "15:08 -!- ana is now known as ana_\n15:09 <ana_> Still cats"
    )
    assert [(m.author, m.text) for m in chat.messages[2:]] == [
        ("ana", "ana sighs"),
        ("ana", "Still cats"),
    ]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('Reacted to "Cats are better than..." with 👍', None),
        ('Reacted to "Said before I joined..." with ❤️', None),
        ('Removed a 👍 reaction from "Cats are better than..."', None),
        ('Hat auf "Cats are better than..." mit 👍 reagiert', None),
        ('Se ha reaccionado a "Cats are better than..." con 👍', None),
        ('Replying to "Cats are better than...":\n\tNo', "No"),
        ('Odpowiedź na "Cats are better than..."\n\t\n\tNo', "No"),
        ('You said "cats" 😂', 'You said "cats" 😂'),
    ],
)
def test_zoom_reactions_and_replies(body, words):
    first = "Cats are better than dogs"
    chat = read_one(
        written("", "15:07:00 From {} to Everyone:\n\t{}", [("Ana", first), ("Ben", body)])
    )
    assert said(chat)[1:] == ([("Ben", words)] if words else [])
    assert replies(chat) == ({"No": first} if words == "No" else {})


def test_line_quoting_media_calls_and_notices():
    chat = read_one(
        "[LINE] Chat history with Ben\n\n2026/03/04 Wed\n"
        '15:07\tAna\t"One ""two""\n2026/03/09\nthree" \n'
        "15:08\tBen\t[Photo]\n15:08\tBen\t☎ Call time 1:02\n15:09\t\tBen unsent a message.\n"
        "15:09\tCy joined the group.\n\n2026/03/05 Thu\n09:00\tBen\t[citation needed]\n"
    )
    assert said(chat) == [("Ana", 'One "two"\n2026/03/09\nthree'), ("Ben", "[citation needed]")]
    assert (kinds(chat), chat.messages[-1].sent_at) == (["picture"], datetime(2026, 3, 5, 9))


def test_line_from_a_computer_finds_where_a_name_ends():
    turns = [("Ana Ruiz", "I like cats"), ("Ben", "No way"), ("Ana Ruiz", "I do"), ("Ben", "Why")]
    chat = read_one(written("2026.03.04 Wednesday\n", "15:07 {} {}", [*turns, ("Ben", "Stickers")]))
    assert (said(chat), kinds(chat)) == (turns, ["other"])


def test_kakao_notices_and_media():
    chat = read_one(
        "[하람] [오후 1:01] 사진 찍자\n다온님이 들어왔습니다.\n[다온] [오후 1:02] 사진 3장\n"
        "[다온] [오후 1:03] 삭제된 메시지입니다.\n[다온] [오후 1:04] 싫어\n"
    )
    assert (said(chat), kinds(chat)) == ([("하람", "사진 찍자"), ("다온", "싫어")], ["picture"])


def test_a_name_in_two_unicode_forms_is_one_person():
    lines = ["[하람] [오후 1:01] 네", normalize("NFD", "[하람] [오후 1:02] 아니")]
    assert list(read_one("\n".join(lines)).people) == ["하람"]


def test_qq_keeps_chats_apart_and_people_by_number():
    def section(title, *turns):
        return written(
            f"====\n消息分组:群\n====\n消息对象:{title}\n====\n",
            "2026-03-04 9:07:00 {}\n{}\n",
            turns,
        )

    pets, work = read_export(
        (
            section(
                "猫",
                ("安(20001)", "[图片]猫好"),
                ("系统消息(10000)", "本已改名"),
                ("小安(20001)", "对"),
            )
            + section("班", ("本(20002)", "开会"))
        ).encode()
    )
    assert (pets.title, said(pets), kinds(pets)) == (
        "猫",
        [("小安", "猫好"), ("小安", "对")],
        ["picture"],
    )
    assert (work.title, said(work), pets.unplaced) == ("班", [("本", "开会")], 0)


def test_element_text_notices_and_media():
    lines = [
        "Ana: Cats: I left the room for them",
        'Ben changed the topic to "Pets: a row".',
        "Cy left the room: bored",
        "Ben sent an image. (Media omitted)",
        "Ben: plan.pdf (File Attached)",
        "Ben: Message deleted",
        "Ben: ** Unable to decrypt: no key **",
        'Ben: <@ana:example.org "Cats: I left"> No',
        "* Ana sighs",
    ]
    text = "\n".join(f"Wed, Mar 4, 2026, 15:07:00 - {line}" for line in lines)
    chat = read_one(text.replace(" - Ben: <", " – Ben: <"))
    first = "Cats: I left the room for them"
    assert said(chat) == [("Ana", first), ("Ben", "No"), ("Ana", "Ana sighs")]
    assert (kinds(chat), replies(chat)) == (["picture", "other", "unknown"], {"No": first})


def test_whatsapp_markdown_quotations_forwards_and_notices():
    chat = read_one(
        "# WhatsApp Chat Export: Pets\n\n## March 4, 2026\n\n[3:07 PM] **Ana:** One\ntwo\n\n"
        "[3:08 PM] __system__ Ana added Cy\n\n[3:09 PM] **You:**\n> _Ana: One\ntwo_\nNo\n\n"
        "[3:10 PM] **Ana:** [Forwarded] [Image] Look\n\n"
        "[3:11 PM] **Ana:** _This message was deleted_"
    )
    assert said(chat) == [("Ana", "One\ntwo"), ("You", "No"), ("Ana", "Look")]
    assert (replies(chat), kinds(chat)) == ({"No": "One\ntwo"}, ["picture"])
    assert (chat.title, chat.messages[-1].forwarded, chat.unplaced) == ("Pets", True, 0)


def test_whatsapp_text_and_markdown_in_one_zip_are_one_chat():
    names = {"chat.txt": "wa_2026_placeholders.txt", "chat.md": "wa_2026_chat.md"}
    chat = read_one(zipped({name: (SAMPLES / file).read_bytes() for name, file in names.items()}))
    assert kinds(chat) == ["picture", "picture", "unknown", "video"]


@pytest.mark.parametrize(
    "layout",
    [
        "15:07:00\t De  {} : {}",
        "15:07:00 開始 {} 終了 皆様 : {}",
        "15:07:00\t 从 {} 到 所有人 : {}",
        "15:07:00  {} 对 所有人:\n\t{}",
        "{} to Everyone 3:07 PM\n{}",
        "From {} to Everyone:  03:07 PM\n{}",
        "{} 님이 모두에게:    오후 3:07\n{}",
    ],
)
def test_zoom_in_other_languages_and_copied_from_its_window(layout):
    chat = read_one(written("", layout))
    assert (chat.source, said(chat), chat.unplaced) == ("Zoom chat", TURNS, 0)


@pytest.mark.parametrize("layout", ["15:07:00 From {} to Everyone:\n\t{}", "00:07:00\t{}:\t{}"])
def test_zoom_names_may_hold_its_own_words(layout):
    turns = [("Kim Do Yeon", "Cats."), ("Minh To Lam", "Dogs."), ("Van An Binh", "Hens.")]
    assert said(read_one(written("", layout, turns))) == turns


def test_irc_bridges_quotations_and_colours():
    first = "Cats are better than dogs, and I can show it with figures from three countries."
    chat = read_one(
        f"15:07 <ana> {first}\n15:07 <logger> logger has joined #pets\n"
        f"15:08 <ben> <ana> {first}\n15:08 * ana gives channel operator status to ben\n"
        "15:09 <pets-bridge> <cy> \x0304Hens win.\n"
    )
    assert said(chat) == [("ana", first), ("ben", f"> {first}"), ("cy", "Hens win.")]


def test_a_line_notice_is_about_its_own_sender():
    turns = [("Ana", "I think Cy left the group."), ("Ben", "Ben left the group.")]
    assert said(read_one(written("[LINE] Pets\n", "15:07\t{}\t{}", turns))) == turns[:1]
    turns = [*TURNS, ("Cy", "joined the group."), ("Ana", "unsent a message.")]
    assert said(read_one(written("2026.03.04 Wednesday\n", "15:07 {} {}", turns))) == TURNS


@pytest.mark.parametrize(
    "notice",
    [
        "다온님이 부방장이 되었습니다.",
        "방장이 하람님에서 다온님으로 변경되었습니다.",
        "하람님이 다온님, 가온님을 초대하였습니다.",
        "Ana invited Cy Young and Dee.",
        "Cy left.",
    ],
)
def test_kakao_notices_without_a_stamp_join_no_message(notice):
    assert said(read_one(written("", f"[{{}}] [3:07 PM] {{}}\n{notice}"))) == TURNS


def test_element_notices_in_an_unlisted_language_are_counted():
    lines = [
        "Cy hat den Raum betreten",
        "Ana: Katzen",
        'Cy hat das Thema geändert in "Tiere: ja"',
        'Ben: <@ana:example.org "Katzen"> Hunde',
    ]
    chat = read_one("\n".join(f"Mi., 4. März 2026, 15:07:00 - {line}" for line in lines))
    assert (said(chat), chat.unplaced) == ([("Ana", "Katzen"), ("Ben", "Hunde")], 2)


def test_whatsapp_markdown_has_the_tags_of_its_text():
    turns = [("Ana", "Cats <This message was edited>"), ("Ben", "<Bild weggelassen> Dogs")]
    chat = read_one(written("# WhatsApp Chat Export: Ben\n", "[15:07] **{}:** {}", turns))
    assert (said(chat), kinds(chat)) == ([("Ana", "Cats"), ("Ben", "Dogs")], ["picture"])


def test_a_bracketed_stamp_without_a_name_is_counted():
    chat = read_one(written("[04/03/2026 15:06] >>> Hello\n", "[04/03/2026 15:07] {}: {}"))
    assert (said(chat), chat.unplaced) == (TURNS, 1)


def test_a_notice_copied_from_discord_is_no_speaker():
    notice = "Cy joined the party. — Today at 3:07 PM\nWave to say hi!"
    chat = read_one(written("", "{} — Today at 3:07 PM\n{}") + notice)
    assert (said(chat), chat.unplaced) == (TURNS, 1)
