"""Finds e-mail addresses, links to profiles, @mentions and the name that opens a reply."""

import re
from collections.abc import Iterator

import regex

from bot.transcript.anonymise.message_words import EMAIL, HANDLE, PHONE, UNSPACED, Redaction
from bot.transcript.anonymise.participants import Participants
from bot.transcript.anonymise.unspaced import RUN

_LETTER = rf"[\w--[{UNSPACED}]]"
_AT = r"(?:[@＠]| ?[(\[]at[)\]] ?)"
_DOT = r"(?:\.| ?[(\[]dot[)\]] ?)"
_EMAIL = regex.compile(
    rf"(?<!{_LETTER}){_LETTER}(?:{_LETTER}|[.+%'-]){{0,63}}+{_AT}"
    rf"(?:(?:{_LETTER}|-){{1,63}}+{_DOT}){{1,8}}[\p{{L}}--[{UNSPACED}]]{{2,24}}+",
    regex.V1,
)
# Without spaces nothing shows where an address starts or ends, so its ending has to be a known one.
_UNSPACED_EMAIL = regex.compile(
    rf"(?:(?<!{_LETTER}){_LETTER}(?:{_LETTER}|[.+-]){{0,63}}+|[{UNSPACED}]{{1,4}})[@＠]"
    r"(?:[\w-]{1,63}+\.){1,8}(?:(?:com|org|net|cn|jp|kr|tw|hk|th)(?![a-z])|中[国國]|公司|[网網]址"
    r"|日本|コム|한국|台[湾灣]|香港|ไทย)",
    regex.V1,
)
_PROFILE = re.compile(
    r"""
    (?<![\w-])(?:
      (?:t|m|wa|telegram|paypal)\.me/ | signal\.me/\#p/ | whatsapp\.com/send/?\?phone=
    | (?:instagram|facebook|fb|twitter|x|github|venmo)\.com/ | twitch\.tv/ | bsky\.app/profile/
    | linkedin\.com/in/ | reddit\.com/u(?:ser)?/ | snapchat\.com/add/ | discord\.com/users/
    )(?!(?:p|reel|watch|share|groups|events|search|i|c|s)\b(?![.-]))([+\w][\w.%-]*\w)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DEEPER = re.compile(r"/\w")
_MENTION = regex.compile(
    r"[@＠]?\u2068(?P<isolated>[^\u2068\u2069\n]{1,200})\u2069"
    rf"|(?<![{_LETTER}--_])[@＠](?=[^\s@＠])",
    regex.V1,
)
_HANDLE = regex.compile(
    rf"{_LETTER}++(?:[.-]{_LETTER}++)*+(?:#\d{{4}}\b)?|[{UNSPACED}]{{1,4}}", regex.V1
)
_NUMBER = re.compile(r"\+\d[\d ()-]{5,20}\d|\d{7,}")
_NO_HANDLE = re.compile(r"(?:everyone|here|channel|all|\d{1,4}(?:[.-]\d+)?(?:[ap]m|k|h)?)", re.I)
_OPENING = re.compile(r"([^\s:,@'’]{3,32}) ?[:,](?!\S)")
_LONGEST_MENTION = 100


def find_emails(text: str) -> Iterator[Redaction]:
    if "@" in text or "＠" in text or "at]" in text or "at)" in text:
        for match in _EMAIL.finditer(text):
            yield Redaction(*match.span(), stand_in=EMAIL)


def find_unspaced_emails(text: str) -> Iterator[Redaction]:
    if "@" in text or "＠" in text:
        for match in _UNSPACED_EMAIL.finditer(text):
            yield Redaction(*match.span(), stand_in=EMAIL)


def find_profiles(text: str, participants: Participants) -> Iterator[Redaction]:
    """Find the account in each link to a profile.

    The site stays, as it tells the kind of source.
    """
    if "/" not in text:
        return
    for match in _PROFILE.finditer(text):
        if match[1].lstrip("+").isdigit():
            yield Redaction(*match.span(1), stand_in=PHONE)
        elif owners := participants.owners_of(match[1]):
            yield Redaction(*match.span(1), owners)
        elif not _DEEPER.match(text, match.end()):  # a stranger's post or project is a source
            yield Redaction(*match.span(1), stand_in=HANDLE)


def find_addressee(text: str, participants: Participants) -> list[Redaction]:
    match = _OPENING.match(text)
    if match and (owners := participants.addressed_as(match[0])):
        return [Redaction(*match.span(1), owners, addressed=True)]
    return []


def find_mentions(text: str, participants: Participants) -> Iterator[Redaction]:
    if "@" not in text and "＠" not in text and "\u2068" not in text:
        return
    resume = 0
    for match in _MENTION.finditer(text):
        if match.start() < resume:
            continue
        if match["isolated"] is None:
            span = _mention_at(text, match.start(), participants)
        else:
            owners = participants.owners_of(match["isolated"])
            is_mention = owners or match[0][0] != "\u2068" or match["isolated"][0] == "@"
            span = Redaction(*match.span(), owners) if is_mention else None
        if span:
            resume = span.end
            yield span


def _mention_at(text: str, at: int, participants: Participants) -> Redaction | None:
    start = at + 1
    handle = _HANDLE.match(text, start)
    name = participants.leading_name(text[start : start + _LONGEST_MENTION])
    # @ana_1990 is not Ana, but a script without spaces gives no sign of where a name ends.
    if name and (not handle or start + name.end >= handle.end() or RUN.match(handle[0])):
        return Redaction(at, start + name.end, name.owners)
    if (number := _NUMBER.match(text, start)) and (owners := participants.owners_of(number[0])):
        return Redaction(at, number.end(), owners)
    if handle and not _NO_HANDLE.fullmatch(handle[0]):
        return Redaction(at, handle.end(), stand_in=HANDLE)
    return None
