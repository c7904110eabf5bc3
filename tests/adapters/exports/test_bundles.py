import io
import zipfile

import pytest

from adapters.exports import limits
from adapters.exports.reader import read_attachments, read_export
from bot.errors import InputError
from tests.adapters.exports.reading import SAMPLES, read_one, replies, said, to_bytes, zipped

CHAT = "15/03/2025, 15:07 - Ana: Cats\n15/03/2025, 15:08 - Ben: Dogs\n"
VOICE_CHAT = "15/03/2025, 15:07 - Ana: PTT-20250315-WA0001.opus (file attached)\n"
VOICE_FILE = "PTT-20250315-WA0001.opus"


def read_attachment(source, file):
    return dict(read_attachments(source, [file])).get(file)


@pytest.fixture(params=["zip bytes", "zip file", "folder"])
def pack(request, tmp_path):
    def make(files):
        if request.param == "zip bytes":
            return zipped(files)
        if request.param == "zip file":
            (tmp_path / "export").write_bytes(zipped(files))
            return tmp_path / "export"
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(to_bytes(content))
        return tmp_path

    return make


def test_clutter_beside_an_export_is_passed_over(pack):
    files = {
        "x/_chat.txt": CHAT + "15/03/2025, 15:09 - Ben: old.txt (file attached)\n",
        "x/old.txt": CHAT.replace("Cats", "Birds"),
        "x/play.txt": "Romeo: Hello there.\nJuliet: Go away.\nRomeo: No.",
        "x/broken.json": '{"a": ',
        "__MACOSX/x/._chat.txt": CHAT,
    }
    [chat] = read_export(pack(files))
    assert said(chat) == [("Ana", "Cats"), ("Ben", "Dogs")]


def telegram_page(number, extra=""):
    return (
        '<html><div class="page_wrap"><div class="page_header">Pets</div>'
        f'<div class="message default" id="message{number}"><div class="body">'
        f'<div class="date" title="{number:02}.03.2025 10:00:00"></div>'
        f'<div class="from_name">Ana</div>{extra}<div class="text">page {number}</div></div></div>'
    )


def test_telegram_pages_join_in_order(pack):
    reply = '<div class="reply_to"><a href="messages2.html#go_to_message2">this</a></div>'
    files = {
        "messages.html": telegram_page(1),
        "messages10.html": telegram_page(10, reply),
        "messages2.html": telegram_page(2),
    }
    [chat] = read_export(pack(files))
    assert [text for _, text in said(chat)] == ["page 1", "page 2", "page 10"]
    assert replies(chat) == {"page 10": "page 2"}


def messenger_page(title, text, time):
    return {
        "title": title,
        "messages": [{"sender_name": "A", "content": text, "timestamp_ms": time}],
    }


def test_messenger_pages_join_and_threads_stay_apart(pack):
    files = {
        "inbox/a/message_1.json": messenger_page("Pets", "newer", 1_700_000_900_000),
        "inbox/a/message_2.json": messenger_page("Pets", "older", 1_700_000_000_000),
        "inbox/b/message_1.json": messenger_page("Work", "other", 1_700_000_000_000),
    }
    chats = read_export(pack(files))
    assert {chat.title: [text for _, text in said(chat)] for chat in chats} == {
        "Pets": ["older", "newer"],
        "Work": ["other"],
    }


def test_a_broken_page_is_not_skipped(pack):
    files = {"message_1.json": messenger_page("Pets", "a", 1), "message_2.json": '{"messages": ['}
    with pytest.raises(InputError, match=r"message_2\.json: This JSON is cut off"):
        read_export(pack(files))


def test_slack_channels_share_their_users(pack):
    files = {
        "x/users.json": [
            {"id": "U1", "name": "ana_r", "real_name": "Ana"},
            {"id": "U2", "name": "b"},
        ],
        "x/pets/2025-03-15.json": [{"ts": "1742000000.1", "user": "U1", "text": "Cats"}],
        "x/work/2025-03-15.json": [{"ts": "1742000000.2", "user": "U2", "text": "<@U1> Go"}],
    }
    assert {chat.title: said(chat) for chat in read_export(pack(files))} == {
        "pets": [("Ana", "Cats")],
        "work": [("b", "@Ana Go")],
    }


def test_signal_writes_a_chat_twice_and_it_counts_once(pack):
    files = {
        "Ben/chat.md": "[2025-03-15 15:07:00] Me: Cats  \n",
        "Ben/data.json": {"date": "2025-03-15T15:07:00", "sender": "Me", "body": "Cats  "},
    }
    assert [chat.title for chat in read_export(pack(files))] == ["Ben"]


def test_a_chat_of_voice_notes_needs_its_files(pack):
    with pytest.raises(InputError, match="no text messages"):
        read_export(pack({"x/chat.txt": VOICE_CHAT}))
    source = pack({"x/chat.txt": VOICE_CHAT, f"x/{VOICE_FILE}": b"OggS\x00sound"})
    [chat] = read_export(source)
    assert read_attachment(source, chat.messages[0].attachments[0].file) == b"OggS\x00sound"
    assert read_attachment(source, "x/absent.opus") is None


def test_attachments_beside_a_bare_file_and_never_outside(tmp_path, monkeypatch):
    export = tmp_path / "export" / "chat.txt"
    export.parent.mkdir()
    export.write_text(VOICE_CHAT)
    export.with_name(VOICE_FILE).write_bytes(b"sound")
    (tmp_path / "private.opus").write_bytes(b"private")
    export.with_name("link.opus").symlink_to(tmp_path / "private.opus")

    assert len(read_export(export)) == 1
    assert read_attachment(export, VOICE_FILE) == b"sound"
    for name in ("../private.opus", str(tmp_path / "private.opus"), "link.opus", "", "a\x00"):
        assert read_attachment(export, name) is None
        assert read_attachment(export.parent, name) is None
    monkeypatch.setattr(limits, "MAX_ATTACHMENT_BYTES", 4)
    assert read_attachment(export, VOICE_FILE) is None


def test_a_zip_may_hold_a_zip_but_no_deeper():
    twice = zipped({"WhatsApp Chat - Pets.zip": zipped({"_chat.txt": CHAT})})
    assert read_one(twice).title == "Pets"
    with pytest.raises(InputError, match="zips inside each other"):
        read_export(zipped({"again.zip": twice}))


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_FILE_BYTES", 50, "a.txt is too large"),
        ("MAX_UNPACKED_BYTES", 100, "text is too large"),
        ("MAX_LINES", 1, "too many lines"),
        ("MAX_ENTRIES", 2, "too many files"),
    ],
)
def test_limits(pack, monkeypatch, limit, value, cause):
    source = pack({"a.txt": CHAT, "b.txt": CHAT, "c.txt": CHAT})
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=cause):
        read_export(source)


def test_media_count_towards_no_size_limit(pack, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100)
    source = pack({"chat.txt": CHAT, "a.jpg": bytes(9000), "unnamed": b"\x89PNG" + bytes(9000)})
    assert len(read_export(source)[0].messages) == 2


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "chat.txt").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="too large: the limit is 256 MB"):
        read_export(tmp_path / "chat.txt")


def encrypted_zip():
    data = bytearray(zipped({"chat.txt": CHAT}))
    data[data.rindex(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def bzip2_zip():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("chat.txt", CHAT)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: (SAMPLES / "slack_export.zip").read_bytes()[:900], "damaged"),
        (encrypted_zip, "encrypted"),
        (bzip2_zip, "unusual kind of compression"),
        (lambda: zipped({"chat.txt": "a" * 20_000_000}), "unpacks to far more"),
        (lambda: zipped({"[Content_Types].xml": "<a/>"}), "Office document"),
        (lambda: zipped({}), "holds no chat"),
        (lambda: b"[" * 100_000, "nested too deeply"),
        (lambda: to_bytes(telegram_page(1, "<b>" * 500)), "nested too deeply"),
        (lambda: bytes(range(256)) * 4, "not a text file"),
        (lambda: b"\xef\xbb\xbf \r\n", "is empty"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(InputError, match=cause):
        read_export(make())
