from datetime import datetime

import pytest

from tests.adapters.exports.reading import kinds, read_one, said

LRM = "\u200e"


def android(*lines):
    return "\n".join(f"15/03/2025, 15:{n:02} - {line}" for n, line in enumerate(lines))


def iphone(*lines):
    return "\r\n".join(f"[15/03/2025, 15:{n:02}:00] {line}" for n, line in enumerate(lines))


@pytest.mark.parametrize(
    "header",
    [
        "3/15/25, 3:07\u202fPM - ",
        "15-03-2025 15:07 - ",
        "15.03.25, 3:07 nachm. - ",
        "15/03/2025, 3:07 da tarde - ",
        "15/03/2025, 3:07 in the afternoon - ",
        "15. 3. 2025 15:07 - ",
        "2025. 03. 15. 15:07 - ",
        "2025. 3. 15. 오후 3:07 - ",
        "2025/03/15 午後3:07 - ",
        "2025年3月15日 下午3:07 - ",
        "15.03.2025 ÖS 3:07 - ",
        "15/3/25, 3:07 μ.μ. - ",
        "15.03.25 г., 15:07 ч. - ",
        "15.3.2025 klo 15.07 - ",
        "15.03.2025, kl. 15.07 - ",
        "2025-03-15, 15 h 07 - ",
        "15:07, 15/03/2025 - ",
        "15/3/68 15:07 น. - ",
        "[15/3/2568 BE, 15:07:00] ",
        "۱۴۰۳/۱۲/۲۵،\u200f ۱۵:۰۷ - ",
        "[R7/03/15 15:07:00] ",
        "१५/३/२५, दोपहर ३:०७ - ",
        "15 Mar 2025, 15:07 - ",
        "[15-Mar-25 3:07:00 PM] ",
        "15/03/2025, 15:07:00: ",
        "\u200f[15.3.2025, 15:07:00] ",
        "[2025-03-15 15:07:00] ",
        "15/03/2025, 15:07 – ",
        "[2025-03-15, 15 h 07 min 00 s] ",
        "15.3.25, во 15:07 - ",
        "१५/३/२५, ३:०७ म.उ. - ",
    ],
)
def test_stamps_of_many_locales(header):
    chat = read_one(f"{header}Ana: Yes: quite\n{header}Ben: No")
    assert said(chat) == [("Ana", "Yes: quite"), ("Ben", "No")]
    assert chat.messages[0].sent_at == datetime(2025, 3, 15, 15, 7)


@pytest.mark.parametrize(
    ("dates", "first"),
    [
        (["03/04/25", "13/04/25"], (2025, 4, 3)),
        (["03/04/25", "03/14/25"], (2025, 3, 4)),
        (["03/04/25", "03/05/25", "03/06/25"], (2025, 3, 4)),
        (["03/04/25", "04/04/25", "05/04/25"], (2025, 4, 3)),
        (["25/03/14", "25/03/15", "25/03/16"], (2025, 3, 14)),
        (["14/03/23", "14/03/24"], (2023, 3, 14)),
    ],
)
def test_date_order_is_decided_from_the_whole_file(dates, first):
    chat = read_one("\n".join(f"{date}, 10:00 - Ana: on {date}" for date in dates))
    assert chat.messages[0].sent_at == datetime(*first, 10)


def test_stamps_without_a_year_cross_new_year():
    first, second = read_one("[31/12, 23:59] Ana: old\n[01/01, 00:01] Ben: new").messages
    assert (second.sent_at - first.sent_at).total_seconds() == 120


@pytest.mark.parametrize(
    ("export", "body", "words", "media"),
    [
        (android, "<Mídia oculta>", "", ["other"]),
        (android, "<Pominięto multimedia>", "", ["other"]),
        (android, "<Media omitted>\nLook at this", "Look at this", ["other"]),
        (android, "<Video note omitted>", "", ["video"]),
        (android, f"{LRM}PTT-20250315-WA0001.opus (Datei angehängt)", "", ["voice"]),
        (android, "STK-20250315-WA0001.webp (file attached)", "", ["other"]),
        (android, "Plan B.pdf (file attached)\nPlan B.pdf", "", ["other"]),
        (android, "POLL:\nWho?\nOPTION: Ana (1 vote)\nOPTION: Ben (0 votes)", "", ["other"]),
        (android, "location: https://maps.google.com/?q=1.5,2.5", "", ["other"]),
        (android, "live location shared", "", ["other"]),
        (android, "Mensagem apagada", "", []),
        (android, "Bu mesaj silindi.", "", []),
        (android, "此消息已删除。", "", []),
        (android, "This message was deleted by admin Ben", "", []),
        (android, "Missed video call", "", []),
        (android, "Oui <Ce message a été modifié>", "Oui", []),
        (android, "Sí <Se editó este mensaje.>", "Sí", []),
        (iphone, f"{LRM}Audio weggelassen", "", ["voice"]),
        (iphone, f"{LRM}аудиофайл отсутствует", "", ["voice"]),
        (iphone, f"Regarde {LRM}image absente", "Regarde", ["picture"]),
        (iphone, f"Two\nlines {LRM}<Anhang: 00000012-VIDEO-2025.mp4>", "Two\nlines", ["video"]),
        (iphone, f"{LRM}< pièce jointe : 00000012-AUDIO-2025.opus >", "", ["voice"]),
        (iphone, f"Plan.pdf • {LRM}3 pages {LRM}document omitted", "", ["other"]),
        (iphone, f"{LRM}Contact card omitted", "", ["other"]),
        (iphone, f"{LRM}Videoanruf. {LRM}3 Min.", "", []),
        (iphone, f"{LRM}Ana added Ben", "", []),
        (iphone, f"{LRM}Ana changed this group's icon", "", []),
        (iphone, f"{LRM}Ana changed the image", "", []),
        (iphone, f"{LRM}image omitted\nLook", "Look", ["picture"]),
        (iphone, f"Katso {LRM}tiedosto ei ole mukana", "Katso", ["other"]),
        (iphone, "\u200fלא נכון", "לא נכון", []),
        (iphone, "image omitted", "", ["picture"]),
        (iphone, "[Forwarded] <video omitted> Look", "Look", ["video"]),
        (iphone, "<document omitted> Plan.pdf", "", ["other"]),
        (iphone, "<attached: 00000012-AUDIO-2025.opus> Listen", "Listen", ["voice"]),
        (iphone, "<unknown message>", "", ["unknown"]),
        (
            android,
            "EVENT: Vote\nEvent Start time: 1763222400000\nEvent Location: Hall",
            "",
            ["other"],
        ),
    ],
)
def test_what_the_app_wrote_is_left_out(export, body, words, media):
    chat = read_one(export("Ben: Hello", f"Ana: {body}"))
    assert said(chat)[1:] == ([("Ana", words)] if words else [])
    assert kinds(chat) == media


@pytest.mark.parametrize("export", [android, iphone])
@pytest.mark.parametrize(
    "body",
    [
        "<3",
        "<sigh>",
        "<rolls eyes>",
        "<insert message> here",
        "I think 2 < 3 and 5 > 4",
        "You say this message was deleted, but I saw it",
        "The key figure was omitted",
        "See example.com (the second link)",
        "Missed voice call because I was driving",
        "Source: https://example.org/a",
        "It is right here: https://maps.google.com/?q=1.5,2.5",
        "POLL: nobody agrees with you\nand you know it",
        "You wrote:\n[14/03, 09:00] Ben: never\nso there",
    ],
)
def test_what_people_type_is_kept(export, body):
    assert said(read_one(export("Ben: Hello", f"Ana: {body}")))[1] == ("Ana", body)


@pytest.mark.parametrize(
    "notice",
    [
        'Ana changed the subject from "a" to "b: c"',
        "Ana hat den Betreff zu „Thema: Zoo“ geändert",
        "Ana ustawiła nowy opis grupy: zoo",
        'Ana created group "Round: two"',
        "- Cy changed settings: only admins can send messages",
        "Cy skapade gruppen ”Rond: två”",
    ],
)
def test_a_notice_with_a_colon_has_no_author(notice):
    chat = read_one(android("Ana: Hello", notice, 'Ben "Bo" Li: Hi'))
    assert said(chat) == [("Ana", "Hello"), ('Ben "Bo" Li', "Hi")]
    assert len(chat.people) == 2


def test_an_old_message_pasted_with_its_stamp_stays_with_whoever_pasted_it():
    chat = read_one(
        android("Ben: Hi", "Ana: You wrote:\n02/01/2024, 09:00 - Ben: never", "Ben: So")
    )
    assert said(chat) == [("Ben", "Hi"), ("Ana", "You wrote:\nBen: never"), ("Ben", "So")]


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("15/03/2019, 10:00 - the day it opened", "the day it opened"),
        ("20/04/2025, 10:00 - Dentist: bring the card", "Dentist: bring the card"),
        ("12/04 10:00 - Dentist: bring the card", "12/04 10:00 - Dentist: bring the card"),
        ("15/03/2025, 16:00 sharp - Cy: talk", "15/03/2025, 16:00 sharp - Cy: talk"),
        ("00:00:01,000 --> 00:00:02,000", "00:00:01,000 --> 00:00:02,000"),
        ("Author,Date,Content", "Author,Date,Content"),
    ],
)
def test_a_line_that_resembles_a_header_stays_in_its_message(line, kept):
    chat = read_one(android(f"Ana: See\n{line}", "Ben: So?", "Ana: So."))
    assert said(chat) == [("Ana", f"See\n{kept}"), ("Ben", "So?"), ("Ana", "So.")]


def test_a_late_delivery_keeps_its_author_and_place():
    chat = read_one(android("Ben: Hi", "Ana: There?\n12/03/2025, 09:00 - Ben: late", "Ana: Ah"))
    assert [name for name, _ in said(chat)] == ["Ben", "Ana", "Ben", "Ana"]


def test_mentions_name_silent_members():
    chat = read_one(iphone("Ana: Ask @\u2068~Cy Young\u2069", "+44 20 7946 0001: Why?"))
    assert said(chat)[0] == ("Ana", "Ask @Cy Young")
    assert "Cy Young" in chat.people
    assert chat.people["+44 20 7946 0001"].aliases == ("442079460001",)


def test_notices_name_silent_members():
    for chat in (
        read_one(android("Ana added Cy Young, Di and you", "Ana: Hi")),
        read_one(iphone(f"Ana: {LRM}Ana added Cy Young, Di and you", "Ana: Hi")),
    ):
        assert list(chat.people) == ["Ana", "Cy Young", "Di"]


def test_messages_survive_the_seams_between_chunks():
    long_text = "\n".join(["a long line of one message"] * 30_000)
    lines = [f"Ana: first {n}\nsecond {n}" for n in range(20_000)] + [f"Ben: {long_text}"]
    chat = read_one("\n".join(f"15/03/2025, 15:07 - {line}" for line in lines))
    assert [f"{name}: {text}" for name, text in said(chat)] == lines


@pytest.mark.parametrize("header", ["15.3.25, {} - ", "[15.3.25, {}] "])
@pytest.mark.parametrize(
    "times", [("9:07 e paradites", "3:07 e pasdites"), ("上午9:07", "晚間8:07")]
)
def test_unlisted_words_for_the_part_of_the_day_still_start_a_message(header, times):
    first, second = map(header.format, times)
    assert said(read_one(f"{first}Ana: Yes\n{second}Ben: No")) == [("Ana", "Yes"), ("Ben", "No")]


@pytest.mark.parametrize("export", [android, iphone])
@pytest.mark.parametrize(
    "names", [("Work: Dana", "Ben"), ("Work: Dana", "Work: Eli"), ("O‘tkir", "Tom 6'2\"")]
)
def test_names_may_hold_colons_and_quotation_marks(export, names):
    turns = list(zip(names * 2, ["Cats.", "No: dogs.", "Why?", "Because."], strict=True))
    chat = read_one(export(*map(": ".join, turns), f"{names[0]}: <Media omitted>"))
    assert (said(chat), kinds(chat)) == (turns, ["other"])
    assert tuple(chat.people) == names


@pytest.mark.parametrize(
    "texts",
    [
        ["Ben: no", "Ben: never"],
        ["Fact: no", "Fact: never"],
        ["Denmark: yes", "Sweden: no"],
        ["Hume: no", "So there", "Hume: never"],
        ["Speaker 1: I concede", "Speaker 1: I do"],
    ],
)
def test_a_label_that_opens_messages_is_not_part_of_the_name(texts):
    chat = read_one(android("Ben Li: Hi", *(f"Ana: {text}" for text in texts)))
    assert said(chat)[1:] == [("Ana", text) for text in texts]


def test_a_group_whose_name_holds_a_colon_is_not_an_author():
    group = f"Zoos: round two: {LRM}"
    notice = "Messages and calls are end-to-end encrypted. Nobody else can read them."
    chat = read_one(iphone(group + notice, "Ana: Hi", f"{group}Ana pinned it", "Ben: No"))
    assert said(chat) == [("Ana", "Hi"), ("Ben", "No")]
    assert (chat.title, list(chat.people)) == ("Zoos: round two", ["Ana", "Ben"])
