"""A transcript that somebody typed or a tool wrote: `Name: text`, with or without Markdown."""

import re
from collections import Counter
from itertools import pairwise

from adapters.exports import labels, stamps
from adapters.exports.builder import ChatBuilder, without_marks
from adapters.exports.document import Document
from bot.transcript.chat import Chat, Message

_OFFSET = rf"(?:{stamps.TIME}|\d{{1,2}}:\d\d:\d\d[.,]\d{{1,3}})"
_TURN = re.compile(
    r"(?P<indent>\s{0,12}+)(?:[-•–—] |\* |>> ?|\d{1,4}[.)] |\[\d{1,4}\] )?"
    rf"(?:(?=[\[(\d])[\[(]?{_OFFSET}[\])]?\s(?:- )?)?"
    r"(?:<(?P<nick>[^\s<>/]{1,30})> "
    r"|(?P<bold>\*\*|__|\*)?\[?(?P<name>[^:：*\[\]\t]{1,60}?)\]?(?:\*\*|__|\*)?"
    rf"(?: [\[(]{_OFFSET}[\])])?\s?(?P<colon>[:：])(?(bold)(?:\*\*|__|\*)?))"
    r"(?P<text>.*)"
)
_CODE = re.compile(
    r"\s*(?:def |class \w+[:(]|import \w|from \S+ import |return\b"
    r"|#include|function\b|const |</?\w+>$)"
    r"|.*(?:[{}]|\);)\s*$|\s*[\w.]+ = \S"
)


def recognises(document: Document) -> bool:
    lines = document.head_lines
    if sum(1 for line in lines if _CODE.match(line)) * 5 > len(lines):
        return False
    turns = _find_turns(lines)
    if not turns or labels.are_log_levels([name for name, _ in turns.values()]):
        return False
    counts = Counter(name for name, _ in turns.values())
    above_first = min(turns)
    if len(turns) < 2 or above_first > 10 + len(turns) or len(turns) * 25 < len(lines):
        return False
    if max(counts.values()) > 1:
        return len(counts) * 5 <= len(turns) * 4 and _are_spoken(turns, lines, words=1)
    # Nobody speaks twice: a short exchange, or more likely a form or a glossary.
    is_named = all(labels.is_capitalised(name) for name in counts)
    return is_named and len(counts) <= 6 and above_first < 3 and _are_spoken(turns, lines, words=3)


def read(document: Document) -> list[Chat]:
    builder = ChatBuilder("transcript")
    builder.chat.is_one_argument = True
    lines = list(document.lines())
    turns = _find_turns(lines)
    for start, end in pairwise([*turns, len(lines)]):
        name, text = turns[start]
        body = "\n".join((text, *lines[start + 1 : end]))
        builder.add(Message(builder.person(name), body))
    return [builder.chat]


def _find_turns(lines: list[str]) -> dict[int, tuple[str, str]]:
    """The speaker and first words of each line that starts a turn, by line number."""
    matches = {
        index: match
        for index, line in enumerate(lines)
        if (":" in line or "：" in line or "<" in line)
        and (match := _TURN.match(without_marks(line)))
        and _is_label(match)
    }
    # Where names are bold, or alone on their line, a label in another style is part of a message.
    styles = Counter(_style(match) for match in matches.values())
    if styles and (usual := styles.most_common(1)[0][0]) != "inline":
        regulars = {_label(match) for match in matches.values() if _style(match) == usual}
        matches = {i: match for i, match in matches.items() if _label(match) in regulars}
    margin = min((len(match["indent"]) for match in matches.values()), default=0)
    at_margin = {_label(match) for match in matches.values() if len(match["indent"]) <= margin + 1}
    matches = {i: match for i, match in matches.items() if _label(match) in at_margin}
    speakers = labels.choose_speakers([_label(match) for match in matches.values()])
    return {
        index: (speakers[_label(match)], match["text"].strip())
        for index, match in matches.items()
        if _label(match) in speakers
    }


def _label(match: re.Match[str]) -> str:
    return (match["nick"] or match["name"]).strip()


def _style(match: re.Match[str]) -> str:
    if match["nick"] or match["bold"]:
        return "marked"
    return "inline" if match["text"].strip() else "alone"


def _is_label(match: re.Match[str]) -> bool:
    """The colons of links, clock times, paths and smileys are not a speaker's."""
    text = match["text"]
    return match["colon"] != ":" or not text or text[0].isspace() or text[0].isalpha()


def _are_spoken(turns: dict[int, tuple[str, str]], lines: list[str], *, words: int) -> bool:
    """Whether the values read as speech rather than as settings."""
    texts = [
        text or (lines[index + 1] if index + 1 < len(lines) else "")
        for index, (_, text) in turns.items()
    ]
    spoken = sum(
        (len(text.split()) > words or not text.isascii() or text.endswith(("?", "!", ".")))
        and not re.match(r"\s+(?:- |[\w-]+:)", text)
        for text in texts
    )
    is_small_talk = words == 1 and all(labels.is_capitalised(name) for name, _ in turns.values())
    return spoken * 2 >= len(texts) or (is_small_talk and any(map(str.isalpha, texts)))
