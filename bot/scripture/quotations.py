"""Decides which words of a message are offered as the words of a reference."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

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
class Quotation:
    words: str
    marked: bool = True  # False without quotation marks: it may be the debater's own summary
    paraphrase: str = ""  # a free translation that the debater named


def quotations_for(text: str, spans: Sequence[tuple[int, int]]) -> list[Quotation | None]:
    """One for each reference's span. A quotation between two goes to the one that it is nearer."""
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
    """Line breaks and the ends of clauses separate. Brackets, colons and verbs of speech join."""
    apart = 2 * gap.count("\n") + len(re.findall(r"[.;,)]|\band\b", gap))
    return apart - 2 * bool(re.search(rf"\($|:|\b(?:{_SAYS})\b", gap.rstrip(), re.IGNORECASE))


def _marked(words: str, text: str, span: tuple[int, int]) -> Quotation:
    named = _PARAPHRASE.search(text, max(0, span[0] - 20), span[1] + 20)
    return Quotation(words, paraphrase=named[0] if named else "")


def _unmarked(text: str, start: int, limit: int) -> Quotation | None:
    match = _UNMARKED.match(text, start, limit)
    return Quotation(re.split(r"(?<=[.!?]) ", match[1])[0], marked=False) if match else None
