import json
import re

import pytest

from adapters.exports.reader import read_export
from bot.errors import InputError
from tests.adapters.exports.reading import SAMPLES, read_one, replies, said

CASES = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
READABLE = [pytest.param(case, id=case["file"]) for case in CASES if not case.get("error")]
TEXT_FILES = [
    case["file"]
    for case in CASES
    if not case.get("error") and not re.search(r"\.zip|utf16|cp1252", case["file"])
]
# Hiding these is the anonymiser's work: they are typed in the messages.
TYPED_DETAILS = re.compile(r"@example\.org|7946|0958|otti_v88|nfenwick|^(?:Theo|Ben|Ines|Thomas,)$")


@pytest.mark.parametrize("case", READABLE)
def test_sample_is_read_as_expected(case):
    [chat] = read_export(SAMPLES / case["file"])
    numbers = {}
    turns = [numbers.setdefault(m.author, len(numbers) + 1) for m in chat.messages if m.text]
    text = " ".join(" ".join(message.text for message in chat.messages).split())
    names = " ".join(person.name for person in chat.people.values()).casefold()

    assert turns == (case["turns"] or turns)
    assert len(numbers.keys() - {None}) == (case["speakers"] or 0)
    assert [text.count(phrase) for phrase in case["keep"]] == [1] * len(case["keep"])
    assert sorted(case["keep"], key=text.index) == case["keep"]
    assert not [
        dropped
        for dropped in case["drop"]
        if dropped in text and dropped.casefold() not in names and not TYPED_DETAILS.search(dropped)
    ]


@pytest.mark.parametrize("file", TEXT_FILES)
def test_encoding_and_line_ends_change_nothing(file):
    text = (SAMPLES / file).read_text(encoding="utf-8-sig")
    expected = said(read_one(text))
    for encoding, newline in [
        ("utf-8-sig", "\r\n"),
        ("utf-8", "\r"),
        ("utf-16", "\r\n"),
        ("utf-32", "\n"),
    ]:
        assert said(read_one(text.replace("\n", newline).encode(encoding))) == expected, encoding
    assert said(read_one(f"\ufeff{text}".encode("utf-16-be"))) == expected


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("file", ["plain.txt", "wa_android_ru.txt", "wa_android_zh.txt"])
def test_utf16_without_a_byte_order_mark(file, encoding):
    text = (SAMPLES / file).read_text(encoding="utf-8-sig")
    assert said(read_one(text.encode(encoding))) == said(read_one(text))


@pytest.mark.parametrize(
    ("file", "encoding"),
    [
        ("wa_android_ru.txt", "cp1251"),
        ("wa_android_zh.txt", "cp950"),
        ("wa_android_de_bom.txt", "cp1252"),
        ("wa_android_fr.txt", "cp1252"),
        ("wa_android_es.txt", "cp1252"),
        ("wa_android_de_bom.txt", "mac_roman"),
    ],
)
def test_legacy_code_pages(file, encoding):
    text = (SAMPLES / file).read_text(encoding="utf-8-sig")
    assert said(read_one(text.encode(encoding))) == said(read_one(text))


@pytest.mark.parametrize("file", ["signal_chat.md", "imessage.txt", "plain.txt", "zoom.vtt"])
def test_no_break_spaces_and_terminal_colours_change_nothing(file):
    text = (SAMPLES / file).read_text(encoding="utf-8")
    copied = "\n".join(f"\x1b[32m{line}\x1b[0m" for line in text.replace(" ", "\xa0").split("\n"))
    assert said(read_one(copied)) == said(read_one(text))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Łukasz: Zażółć gęślą jaźń, to ważna sprawa.\nMałgosia: Nie zgadzam się.", "cp1250"),
        ("Ayşe: Bu doğru değil, ışık yanıyor.\nÇağrı: Hayır, katılmıyorum.", "cp1254"),
        ("田中: 猫の方が良いと思います。\n佐藤: いいえ、そうは思いません。", "cp932"),
    ],
)
def test_short_files_in_legacy_code_pages(text, encoding):
    assert said(read_one(text.encode(encoding))) == said(read_one(text))


@pytest.mark.parametrize(
    "words",
    ["Nãããão, que ação", "Hääääää? Öööö", "Poblacht na hÉireann", "1½x, 3m²mehr", "Þórður á það"],
)
def test_an_odd_word_does_not_rule_out_windows_1252(words):
    chat = read_one(f"Ana: {words}\nBen: No.\nAna: Yes.".encode("cp1252"))
    assert said(chat)[0] == ("Ana", words)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_long_ascii_start_does_not_hide_later_accents(encoding):
    start = f"Ana: {'Tea is better. ' * 60}\nBen: {'No, coffee is. ' * 60}\n" * 200
    chat = read_one(f"{start}Ana: Un café crème, déjà?".encode(encoding))
    assert said(chat)[-1] == ("Ana", "Un café crème, déjà?")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("OTTO: Tea is better.\nBEN: No, coffee is.", "OTTO"),
        ("BMW: Tea is better.\nBEN: No, coffee is.", "BMW"),
        ("\x1b[32mAna\x1b[0m: Tea is better.\n\x1b[33mBen\x1b[0m: No, coffee is.", "Ana"),
        ("Ana: Tea is better.\nBen: No, coffee is.\x1a", "Ana"),
    ],
)
def test_text_is_not_mistaken_for_binary(text, name):
    assert said(read_one(text))[0] == (name, "Tea is better.")


def test_a_binary_file_of_no_known_kind_is_refused():
    with pytest.raises(InputError, match="not a text file"):
        read_export(bytes(range(256)) * 8)


def test_a_lone_stamp_is_refused():
    with pytest.raises(InputError, match="not a recognised chat"):
        read_export(b"3/14/25, 11:52")


@pytest.mark.parametrize(
    ("file", "reply", "answered"),
    [
        ("tg_entities.json", "Reading aloud", "Homework before"),
        ("tg_messages.html", "Fair, Corwin", "You can't call"),
        ("tg_paste_desktop.txt", "Six bad months", "Here is my test"),
        ("discord.json", "Reading aloud", "Homework before"),
        ("discord.html", "So we agree", "Fair, Ottoline"),
        ("slack_export.zip", "Support has", "A four-day week"),
        ("signal_chat.md", "Half my customers", "Closing the high"),
        ("signal_data.json", "Sums can be", "People misapply"),
        ("imessage.txt", "Sums can be", "People misapply"),
    ],
)
def test_replies_keep_their_link(file, reply, answered):
    [(text, target)] = replies(read_export(SAMPLES / file)[0]).items()
    assert text.startswith(reply)
    assert target.startswith(answered)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("refuse_empty.txt", "is empty"),
        ("refuse_truncated.json", "cut off"),
        ("refuse_pdf.txt", "a PDF"),
        ("refuse_png.txt", "an image"),
        ("refuse_no_chat.zip", "zip holds no chat"),
        ("refuse_only_media.txt", "no text messages"),
        ("refuse_not_a_chat.json", "not a recognised chat"),
        ("no_such_file.txt", "Cannot read .*no_such_file"),
    ],
)
def test_refusals_name_their_cause(file, cause):
    with pytest.raises(InputError, match=cause):
        read_export(SAMPLES / file)


def test_one_author_is_left_for_the_caller_to_refuse():
    [chat] = read_export(SAMPLES / "refuse_one_author.txt")
    assert list(chat.people) == ["Ottoline Varga"]
