"""Finds references in a message and the words quoted with them, leaving everyday numbers alone."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.scripture.books import EVERYDAY, ONE_CHAPTER, TITLES, plain

Verse = tuple[int, int | None]  # a chapter, and a verse unless the whole chapter is meant

_VOLUMES = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "first": 1, "second": 2, "third": 3}
_PHRASES = "|".join(sorted({name for _, name in TITLES if " " in name}, key=len, reverse=True))
_REFERENCE = re.compile(
    r"(?<![^\W_])(?<![/@#])"
    r"(?:(?P<volume>(?<![:.,-])[1-4](?:st|nd|rd|th)?|(?:(?-i:I{1,3}|IV)|first|second|third)(?= ))"
    r" ?)?"
    rf"(?P<name>{_PHRASES}|[^\W\d_]{{2,20}})\.?[ \u00a0]{{0,2}}(?P<spelt>chapter |ch\.? ?)?"
    r"(?P<chapter>\d{1,3})"
    r"(?:(?P<mark>: ?|[.,]|,? ?(?:verses?|vv?\.?) ?)(?P<verse>\d{1,4})[abc]?)?"
    r"(?:(?:[-–—]| [-–] (?=\d+\b(?! \w))| (?:to|through) (?=\d+\b(?! \w)))"
    r"(?:(?P<to_chapter>\d{1,3}):)?(?P<to>\d{1,3})[abc]?)?(?:ff?)?(?![^\W_]|:\d)",
    re.IGNORECASE,
)
# As in "Romans 3:23, 25; 6:23". A lone number counts only where no word follows it.
_FURTHER = re.compile(
    r"(?:[,;]| and| &) ?(?:(?P<chapter>\d{1,3}):|(?=[\d–-]+(?! ?[\w%]|[.,:]\d)|[\d–-]+ says?\b))"
    r"(?P<verse>\d{1,3})(?:[-–](?P<to>\d{1,3}))?\b"
)
_CLOCK = re.compile(r" ?(?:[ap]\.?m\b|o'?clock|uhr\b|h\b|[ecmp][sd]?t\b(?! \w)|utc|gmt)", re.I)
_UNIT = re.compile(
    r" ?(?:%|(?:times|x|years?|months?|weeks?|days?|hours?|minutes?|mins?|seconds?|centuries|"
    r"percent|million|billion|thousand|out of|bc|ad)\b)",
    re.IGNORECASE,
)
_APPOINTMENT = re.compile(
    r"\b(?:meet\w*|call\w*|pick\w*|lunch|dinner|tomorrow|tonight|today|(?:mon|tues|wednes|thurs|"
    r"fri|satur|sun)day|works for|ok(?:ay)?|sharp|late|shift|starts?|train|flight|see you)\b",
    re.IGNORECASE,
)
_DETERMINER = re.compile(r"\b(?:my|your|his|her|our|their|an?|the|this|new) $", re.IGNORECASE)
_NEARBY = 24  # characters

_QUOTED = re.compile(
    r'"([^"]{1,2000})"|“([^“”]{1,2000})["”]|„([^„“”]{1,2000})[“”]|«([^«»]{1,2000})»'
    r"|(?<!\w)['‘](\w(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,2000})['’](?!\w)"
    r"|^[ \t]{0,8}> ?((?:(?!\d:\d)[^\n\"“]){1,2000})$",
    re.MULTILINE,
)
_VERSION = r"(?-i:[A-Z]{3,5}\d{0,4})|kjv|niv|esv|nlt|the message|king james"
_SAYS = (
    r"says?|said|saying|reads?|states?|writes?|wrote|tells?|told|teaches|declares?|commands?|"
    r"warns?|promises?|asks?|puts it|quote|dice|diz|dit|sagt|steht|heißt es|говорит|сказано"
)
_FILLER = (
    r"it|which|where|when|that|as|is|in|the|this|he|she|us|we|you|so|and|also|even|itself|very|"
    r"clear|clearly|plainly|literally|explicitly|exactly|actually|specifically|famously|jesus|"
    r"christ|god|lord|paul|peter|james|john|moses|david|bible|verse|version|speaker \d"
)
# Anything else between them, as in 'John 3:16 refutes your "God hates us"', keeps the two apart.
_LEADS_IN = re.compile(rf"(?:[^\w.?!]|\b(?:{_SAYS}|{_FILLER}|{_VERSION})\b)*+", re.IGNORECASE)
_SPEECH = re.compile(rf"\b(?:{_SAYS})\b|:|^[^\w]*(?:(?:{_VERSION})\W*)?$", re.IGNORECASE)
_LEADS_OUT = re.compile(
    r"(?:[.,](?=\s*(?:[-–—(\[]|that|it)))?"
    rf"(?:[^\w.?!]|\b(?:{_SAYS}|{_VERSION}|that['’]?s|that is|it['’]s|from|in|as|per|is|"
    r"according to|jesus|paul)\b)*+",
    re.IGNORECASE,
)
_UNMARKED = re.compile(
    rf"(?:\W{{0,3}}(?:{_VERSION})\)?)?(?: (?:{_SAYS})(?: that)?[:,]?|:| [-–—])?\s(.{{8,600}})",
    re.IGNORECASE,
)
_PARAPHRASE = re.compile(r"\b(?:MSG|The Message|TPT|TLB|NLT|CEV|GNT|GNB|AMP|ERV)\b")
_WIDEST_GAP = 60


@dataclass(frozen=True)
class Reference:
    book: str
    first: Verse
    last: Verse

    def __str__(self) -> str:
        start, end = (f"{c}" if v is None else f"{c}:{v}" for c, v in (self.first, self.last))
        book = "Psalm" if self.book == "Psalms" else self.book
        if start == end:
            return f"{book} {start}"
        return f"{book} {start}-{self.last[1] if self.first[0] == self.last[0] else end}"


@dataclass(frozen=True)
class QuotedWords:
    words: str
    marked: bool = True  # False without quotation marks: it may be the debater's own summary
    paraphrase: str = ""  # a free translation that the debater named


@dataclass(frozen=True)
class Mention:
    references: tuple[Reference, ...]  # several for a list of verses, which share the quotation
    quotation: QuotedWords | None


def find_mentions(text: str) -> list[Mention]:
    found = list(_candidates(text))
    quotations = quotations_for(text, [(match.start(), end) for match, _, end in found])
    return [
        Mention(references, quotation)
        for (match, references, _), quotation in zip(found, quotations, strict=True)
        if _is_citation(match, quoted=quotation is not None and quotation.marked)
    ]


def _candidates(text: str) -> Iterator[tuple[re.Match[str], tuple[Reference, ...], int]]:
    position = 0
    while match := _REFERENCE.search(text, position):
        book = _book(match)
        if book is None:  # its number may begin the next book's name, as in "see 1 John 4:8"
            position = match.end("name")
            continue
        references, position = [_reference(book, match)], match.end()
        while match["verse"] and (more := _FURTHER.match(text, position)):
            if _CLOCK.match(text, more.end()):
                break
            chapter = int(more["chapter"] or references[-1].last[0])
            first, last = int(more["verse"]), int(more["to"] or more["verse"])
            references.append(Reference(book, (chapter, first), (chapter, last)))
            position = more.end()
        yield match, tuple(references), position


def _book(match: re.Match[str]) -> str | None:
    name, typed = plain(match["name"]), (match["volume"] or "0").lower()
    volume = int(typed[0]) if typed[0].isdigit() else _VOLUMES.get(typed, 0)
    if title := TITLES.get((volume, name)) or TITLES.get((0, name)):
        return title
    if volume and match["verse"] and (title := TITLES.get((1, name), "")):
        return f"{volume} {title[2:]}"  # such as 3 Kings or 3 Corinthians, which we lack
    return None


def _reference(book: str, match: re.Match[str]) -> Reference:
    chapter, to = int(match["chapter"]), match["to"]
    if match["verse"]:
        start = Reference(book, *[(chapter, int(match["verse"]))] * 2)
        return replace(start, last=(int(match["to_chapter"] or chapter), int(to))) if to else start
    if book in ONE_CHAPTER and (to or chapter > 1):
        return Reference(book, (1, chapter), (1, int(to or chapter)))
    return Reference(book, (chapter, None), (int(match["to_chapter"] or to or chapter), None))


def _is_citation(match: re.Match[str], quoted: bool) -> bool:
    text, name, verse = match.string, plain(match["name"]), match["verse"] or ""
    before = text[max(0, match.start() - _NEARBY) : match.start()]
    after = text[match.end() : match.end() + _NEARBY]
    mark = (match["mark"] or "").strip()
    if _CLOCK.match(after) or verse == "00" or (mark != ":" and _UNIT.match(after)):
        return False
    doubtful = (name in EVERYDAY or len(name) <= 4) and not (match["volume"] and verse)
    if not doubtful:
        return bool(verse or quoted or not (_DETERMINER.search(before) or _is_title(name, match)))
    if match["spelt"] or "v" in mark.lower():
        return True
    if mark != ":":
        return quoted and match["name"][0].isupper()
    if quoted:
        return True
    if match["name"].islower() and _DETERMINER.search(before):
        return False
    clock_like = int(match["chapter"]) < 24 and len(verse) == 2 and int(verse) in range(0, 60, 5)
    return not (clock_like and _APPOINTMENT.search(f"{before} {after}"))


def _is_title(name: str, match: re.Match[str]) -> bool:
    """Return whether this is a car or a game called Genesis or Exodus, by its high number."""
    return name in ("genesis", "exodus") and int(match["chapter"]) > 50


def quotations_for(text: str, spans: Sequence[tuple[int, int]]) -> list[QuotedWords | None]:
    """Return the quotation of each reference's span. One between two goes to the nearer."""
    if not spans:
        return []
    claims = []
    for quoted in _QUOTED.finditer(text):
        after = bisect_left(spans, (quoted.end(), 0))
        if after and (end := spans[after - 1][1]) <= quoted.start():
            gap = text[end : quoted.start()]
            if len(gap) <= _WIDEST_GAP and _LEADS_IN.fullmatch(gap) and _SPEECH.search(gap):
                claims.append((_distance(gap), quoted.start(), after - 1, quoted))
        if after < len(spans):
            gap = text[quoted.end() : spans[after][0]]
            if len(gap) <= _WIDEST_GAP and _LEADS_OUT.fullmatch(gap):
                claims.append((_distance(gap), quoted.start(), after, quoted))
    words: dict[int, str] = {}
    taken = set()
    for _, start, index, quoted in sorted(claims, key=lambda claim: claim[:3]):
        if index not in words and start not in taken:
            words[index] = quoted[quoted.lastindex or 0].strip()
            taken.add(start)
    limits = [start for start, _ in spans[1:]] + [len(text)]
    return [
        _marked(words[index], text, span) if index in words else _unmarked(text, span[1], limit)
        for index, (span, limit) in enumerate(zip(spans, limits, strict=True))
    ]


def _distance(gap: str) -> int:
    """Score how much a gap separates a quotation from a reference.

    Line breaks and the ends of clauses separate. Brackets, colons and verbs of speech join.
    """
    apart = 2 * gap.count("\n") + len(re.findall(r"[.;,)]|\band\b", gap))
    return apart - 2 * bool(re.search(rf"\($|:|\b(?:{_SAYS})\b", gap.rstrip(), re.IGNORECASE))


def _marked(words: str, text: str, span: tuple[int, int]) -> QuotedWords:
    named = _PARAPHRASE.search(text, max(0, span[0] - 20), span[1] + 20)
    return QuotedWords(words, paraphrase=named[0] if named else "")


def _unmarked(text: str, start: int, limit: int) -> QuotedWords | None:
    match = _UNMARKED.match(text, start, limit)
    return QuotedWords(re.split(r"(?<=[.!?]) ", match[1])[0], marked=False) if match else None
