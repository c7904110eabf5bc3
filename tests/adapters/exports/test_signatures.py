import pytest

from adapters.exports.signatures import is_recording


@pytest.mark.parametrize(
    "head",
    [
        b"OggS\x00\x02",
        b"ID3\x04\x00",
        b"\xff\xfb\x90\x00",
        b"\xff\xf1\x50\x80",
        b"RIFF\x24\x0a\x00\x00WAVEfmt ",
        b"RIFF\x24\x00\x00\x00AVI LIST",
        b"fLaC\x00\x00\x00\x22",
        b"\x00\x00\x00\x20ftypM4A ",
        b"\x00\x00\x00\x14ftypqt  ",
        b"\x1a\x45\xdf\xa3",
        b"#!AMR\n",
        b"FORM\x00\x00\x00\x00AIFF",
    ],
)
def test_recordings(head):
    assert is_recording(head)


@pytest.mark.parametrize(
    "head",
    [
        b"",
        b"\x00\x00\x00\x18ftypheic",
        b"\x00\x00\x00\x1cftypavif",
        b"RIFF\x24\x00\x00\x00WEBPVP8 ",
        b"\xff\xd8\xff\xe0",
        "Ana: hello".encode("utf-16"),
        b"ID3: a handle",
        b"Ana:free speech",
    ],
)
def test_pictures_and_text_are_not_recordings(head):
    assert not is_recording(head)
