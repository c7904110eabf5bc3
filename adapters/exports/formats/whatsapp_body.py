"""Separates what someone wrote in a WhatsApp message from what the app wrote there."""

import re
from functools import lru_cache
from itertools import compress, count, repeat
from operator import itemgetter

from adapters.exports.builder import DIRECTION_MARKS, attachment, without_marks
from adapters.exports.formats import whatsapp_wording as wording
from adapters.exports.media_words import MEDIA_KINDS, MEDIA_WORD, kind_named
from bot.transcript.chat import Attachment, AttachmentKind, Message

_APP_MARK = "\u200e"  # iOS puts it before whatever the app itself says
_FULL_STOPS = ".。। "

_FILE = r"[^<>:\n/]{1,200}\.[A-Za-z]\w{1,4}|[^<>:\n/]{1,200}\.3gp"
_TRAILING_TAG = re.compile(r"<([^<>\n]{2,260})>$")
_FORWARDED = "[Forwarded]"
_OPENING_TAG = re.compile(
    rf"<(?:([\w ]{{3,30}} (?:{wording.OMITTED})|attached: [^<>\n]+)"
    r"|\w+ message(?=>$)|album message)>"
)
_EVENT = re.compile(r"[A-ZÉ]{5,12} ?: .*\n[^:\n]{5,40}: \d{13}$", re.MULTILINE)
_TAGGED_FILE = re.compile(
    rf"[^:：]{{1,30}}[:：]\s?({_FILE})|(\d{{8}}-\S.{{0,200}}\.\w{{2,4}}) \D{{1,30}}"
)
_ANDROID_FILE = re.compile(rf"({_FILE}) ?[(（]([^()\d]{{2,30}})[)）]")
_CAMERA_NAME = re.compile(r"[A-Z]{3}-\d{8}-WA\d+")
_IOS_DOCUMENT = re.compile(rf"(?:{_FILE})(?: • .{{1,30}})?")
_OMITTED = re.compile(
    rf"(?:view once )?(?:{MEDIA_WORD})\w{{0,8}}(?: card| message| note)?"
    rf" ?(?:{wording.OMITTED})",
    re.IGNORECASE,
)
_FEW_WORDS = re.compile(r"[^\W\dA-Z][^\W\d]*(?: [^\W\d]+){1,4}")
_LOCATION = re.compile(
    r"(?:\S{2,20}|(?i:live location|vị trí)) ?: "
    r"https://(?:maps\.google\.com/\?q=|foursquare\.com/v/)\S+"
)
_PLACEHOLDER_WORD = re.compile(
    rf"m[eéií]di|медиа|медіа|меди|وسائط|מדיה|मीडिया|媒[體体]|メディア|미디어|{wording.OMITTED}",
    re.IGNORECASE,
)
# Without one of these, the only thing a body can be besides words is a known phrase.
_SIGNS = re.compile(rf"[<\[(（:\n{DIRECTION_MARKS}](?<!:(?! https://| \d{{13}}))(?<!\n(?![\d=─-]))")
_LONGEST_PHRASE = 60
_OPENING_CHARS = 6
_OPENINGS = frozenset(
    cased(phrase + stop)[:_OPENING_CHARS]
    for phrase in (*wording.NOTICES, *wording.UNSEEN_MEDIA, *wording.LONG_NOTICE_STARTS)
    for stop in ("", *_FULL_STOPS)
    for cased in (str.lower, str.capitalize, str.title)
)
_UNDESCRIBED = (Attachment(AttachmentKind.OTHER),)


def find_app_words(texts: list[str], *, is_apple: bool) -> list[int]:
    """Return which bodies may hold more than the author's words, by a quick test that most fail."""
    openings = map(itemgetter(slice(_OPENING_CHARS)), texts)
    found = set(compress(count(), map(_OPENINGS.__contains__, openings)))
    if is_apple:
        found.update(compress(count(), map(str.endswith, texts, repeat(wording.OMITTED_WORDS))))
    joined, index, position = "\0".join(texts), 0, 0  # one search is faster than one for each
    for sign in _SIGNS.finditer(joined):
        index += joined.count("\0", position, position := sign.start())
        found.add(index)
    return sorted(found)


def read_body(message: Message, *, is_apple: bool) -> None:
    """Reduce the text to the author's words and set the attachments. A notice ends up empty."""
    read = _read_short if len(message.text) <= _LONGEST_PHRASE else _read
    found = read(message.text, is_apple)
    message.text, message.edited = found.text, found.edited
    message.forwarded |= found.forwarded
    message.attachments += found.attachments


def _read(text: str, is_apple: bool) -> Message:
    found = Message(None, "", forwarded=text.startswith(_FORWARDED))
    text = _strip_app_words(found, text.removeprefix(_FORWARDED).lstrip(" "), is_apple)
    phrase = text.lower().rstrip(_FULL_STOPS)
    if phrase in wording.UNSEEN_MEDIA:
        found.attachments = _UNDESCRIBED
    elif is_apple and _OMITTED.fullmatch(phrase):
        found.attachments = _described(phrase)
    elif phrase not in wording.NOTICES and not wording.LONG_NOTICE.fullmatch(text):
        found.text = text
    return found


_read_short = lru_cache(maxsize=256)(_read)  # the same few placeholders fill a long chat


def _strip_app_words(message: Message, text: str, is_apple: bool) -> str:
    text = _strip_edit_tag(message, text)
    first, _, below = text.partition("\n")
    bare = without_marks(first).strip()
    is_card = below and (_EVENT.match(text) or (wording.POLL.match(bare) and _has_options(below)))
    if is_card or _LOCATION.fullmatch(bare):
        message.attachments = _UNDESCRIBED
        return ""
    if tag := _OPENING_TAG.match(text):
        caption = without_marks(text[tag.end() :]).strip()
        if tag[1]:
            message.attachments = _leading_media(f"<{tag[1]}>")
        elif "album" not in tag[0]:  # whose pictures follow
            message.attachments = _described(tag[0])
        return "" if _IOS_DOCUMENT.fullmatch(caption) and "document" in tag[0] else caption
    if is_apple and below and _OMITTED.fullmatch(bare):
        message.attachments = _described(bare)
        return without_marks(below).strip()
    if found := _leading_media(bare):
        message.attachments = found
        # Android repeats a document's name where a caption would be.
        name = found[0].file or ""
        return "" if below.strip() in (name, name.rpartition(".")[0]) else without_marks(below)
    caption, found = _trailing_media(text, is_apple)
    if found:
        message.attachments = found
        caption = without_marks(caption).strip()
        is_document = found[0].kind is AttachmentKind.OTHER
        return "" if is_document and _IOS_DOCUMENT.fullmatch(caption) else caption
    return "" if is_apple and _is_notice(text) else without_marks(text).strip()


def _is_notice(text: str) -> bool:
    if text.startswith("\u200f"):  # right-to-left keyboards type this one too
        return wording.ENCRYPTION.search(text) is not None
    return text.startswith(_APP_MARK) and not text.startswith("@", 1)


def _has_options(below: str) -> bool:
    return (
        re.search(r"(?m)^\u200e?[^\W\d]{4,12} ?: .{0,200}\([^()]{3,30}\)$", below[:2000])
        is not None
    )


def _strip_edit_tag(message: Message, text: str) -> str:
    tag = _TRAILING_TAG.search(text[-270:])
    if not tag or not wording.EDITED.search(tag[1]) or ":" in tag[1]:
        return text
    if tag[1].isascii() and len(tag[1].split()) < 2:  # somebody typed <edit>
        return text
    message.edited = True
    return text[: -len(tag[0])].rstrip(" \n\u200e\u200f")


def _leading_media(line: str) -> tuple[Attachment, ...]:
    """Return the attachment in Android's forms, which have any caption on the lines below."""
    if tag := _TRAILING_TAG.match(line):
        if file := _TAGGED_FILE.fullmatch(tag[1].strip()):
            return (attachment(file[1] or file[2]),)
        # People type <sigh> and <3 too, but no placeholder is one English word or has digits.
        is_phrase = " " in tag[1] or not tag[1].isascii()
        is_typed = tag[1].isascii() and tag[1].islower()
        if _PLACEHOLDER_WORD.search(tag[1]) or (
            is_phrase and not is_typed and not re.search(r"[\d=/@]", tag[1])
        ):
            return _described(tag[1])
    file = _ANDROID_FILE.fullmatch(line)
    if file and (_CAMERA_NAME.match(line) or wording.ATTACHED.search(file[2])):
        return (attachment(file[1]),)
    return ()


def _trailing_media(text: str, is_apple: bool) -> tuple[str, tuple[Attachment, ...]]:
    """Return the caption, and the attachment that follows it in iOS's forms."""
    tag = _TRAILING_TAG.search(text[-270:])
    if tag and (file := _TAGGED_FILE.fullmatch(without_marks(tag[1]).strip())):
        caption = text[: -len(tag[0])]
        if caption.endswith((_APP_MARK, "\u200f")) or wording.ATTACHED.search(tag[1]):
            return caption, (attachment(file[1] or file[2]),)
    start = max(text.rfind(_APP_MARK), text.rfind("\u200f"))
    ending = text[start + 1 :].strip("<> .")
    if start < 0 or len(ending) > _LONGEST_PHRASE or "\n" in ending:
        return text, ()
    is_known = _OMITTED.fullmatch(ending)
    # In other languages: where the app speaks, a few words after a caption or about media.
    follows_caption = text[start - 1 : start] == " " and text.count(_APP_MARK) == 1
    is_likely = (
        is_apple
        and text[start] == _APP_MARK
        and (_names_media(ending) or (follows_caption and _FEW_WORDS.fullmatch(ending)))
    )
    return (text[:start], _described(ending)) if is_known or is_likely else (text, ())


def _names_media(words: str) -> bool:
    is_short = len(words.split()) <= 3 and not wording.CALL.search(words)
    return is_short and any(pattern.search(words) for pattern, _ in MEDIA_KINDS)


def _described(words: str) -> tuple[Attachment, ...]:
    return (Attachment(kind_named(words)),)
