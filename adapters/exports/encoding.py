"""Works out how a text file is encoded."""

import codecs
import re

from bot.errors import InputError

_SAMPLE_BYTES = 64 * 1024
_CHUNK_BYTES = 1024 * 1024

# UTF-32's mark starts with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CODE_PAGES = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp932", "gb18030", "cp950", "cp949", "koi8_r"),
)
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
# What other code pages look like when read as Windows-1252: a word of accents, or, less surely,
# a symbol or a capital in the middle of a word.
_OTHER_SCRIPT = re.compile("[À-ÿ]{4}|[¡-ÿ]{5}|\ufffd")
_ODD_SPELLING = re.compile("[a-z][¡-¬®-³µ¶¸¹»-ÞŠŒŽŸˆ˜ƒ†‡‰][a-z]|[ýþð]")
_COMMON_WESTERN = re.compile("[\x00-\x7f\xa0ß-ïñ-üÄÅÇÉÑÖÜÀ¡¿£€«»‘’“”–—…]*")


def detect_encoding(data: bytes) -> str:
    """Name the codec that reads `data`, or refuse it as binary."""
    encoding = _marked(data) or _unmarked_utf16(data[:_SAMPLE_BYTES]) or "utf-8"
    sample = data[:_SAMPLE_BYTES].decode(encoding, "replace").rstrip("\x00")
    if len(_CONTROLS.findall(sample)) > len(sample) / 50:
        raise InputError(
            "This is not a text file. Export the chat from its app, or copy its messages into "
            "a text file."
        )
    if encoding == "utf-8" and not _is_mostly_utf8(data):
        return _code_page(data)
    return encoding


def _marked(data: bytes) -> str | None:
    return next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)


def _unmarked_utf16(sample: bytes) -> str | None:
    """In any script, spaces, digits and line ends leave zeros on one side of each pair."""
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) < max(4, len(sample) / 50) or min(even, odd) * 3 > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _is_mostly_utf8(data: bytes) -> bool:
    """One character cut in half must not turn every other accent into nonsense."""
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    broken = beyond_ascii = 0
    for start in range(0, len(data), _CHUNK_BYTES):
        chunk = data[start : start + _CHUNK_BYTES]
        text = decoder.decode(chunk)
        if not text.isascii():
            broken += text.count("\ufffd") - chunk.count("\ufffd".encode())
            beyond_ascii += len(text) - len(text.encode("ascii", "ignore"))
    return broken * 2 <= beyond_ascii


def _is_western(text: str) -> bool:
    """One drawn-out "nãããão" or one "hÉireann" is no reason to read every accent otherwise."""
    text = re.sub(r"([^\x00-\x7f])\1+", r"\1", text)
    if _OTHER_SCRIPT.search(text):
        return False
    accented = {word for word in text.split() if not word.isascii()}
    odd = sum(1 for word in accented if _ODD_SPELLING.search(word))
    is_icelandic = "ð" in text and "ó" in text
    return odd < max(2, len(accented) / 20) or is_icelandic


def _code_page(data: bytes) -> str:
    lines = (line for line in data[: 8 * _CHUNK_BYTES].splitlines() if not line.isascii())
    sample = b"\n".join(lines)[:_SAMPLE_BYTES]
    if _is_western(sample.decode("cp1252", "replace")):
        return "cp1252"
    # Two that the library misses in a short file, and that their commonest letters give away.
    if b"\xfd" in sample and not re.search(rb"[\xe1\xed]|[\xc0-\xff]{5}", sample):
        return "cp1254"
    if len(re.findall(rb"\x82[\x9f-\xf1]", sample)) * 10 > len(re.findall(rb"[\x80-\xff]", sample)):
        return "cp932"
    as_mac = sample.decode("mac_roman")
    if _is_western(as_mac) and _COMMON_WESTERN.fullmatch(as_mac):
        return "mac_roman"
    # Slow to import, and apt to mistake short Western text, so it is the last resort.
    from charset_normalizer import from_bytes

    whole_lines = sample.rpartition(b"\n")[0] if len(sample) == _SAMPLE_BYTES else sample
    best = from_bytes(whole_lines, cp_isolation=list(_CODE_PAGES)).best()
    return best.encoding if best else "cp1252"
