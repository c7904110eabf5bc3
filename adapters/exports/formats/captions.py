"""SRT and WebVTT, with speakers (Zoom, Teams, broadcasts) or without (YouTube)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from adapters.exports import labels
from adapters.exports.builder import ChatBuilder
from adapters.exports.document import Document
from adapters.exports.formats.caption_cues import LONE_MOMENT, TIMING, Line, spoken_lines
from bot.transcript.chat import Chat, Message

_TURN_MARK = re.compile(r">>+\s*|[-–—]\s+|[-–—](?=[^\W\d])")
_LABEL = re.compile(r"\[(?P<boxed>[^\[\]]{1,60})\]:?\s+|(?P<name>[^:：]{1,80}?)(?::(?:\s+|$)|：)")
_SENTENCE_END = re.compile(r"[.!?…。！？؟।][\"”’')\]]*$")
_CONTINUES = 1.0  # seconds; after a longer pause somebody else may be speaking
_MAX_MERGED_CHARS = 400


@dataclass(slots=True)
class _Turn:
    speaker: str | None
    is_marked: bool  # by ">>" or a dash, which say that the speaker changed but not to whom
    parts: list[str]
    length: int = 0


def recognises(document: Document) -> bool:
    lines = document.head_lines
    return bool(lines) and (lines[0].startswith("WEBVTT") or _has_ranges(lines) or _is_panel(lines))


def _has_ranges(lines: list[str]) -> bool:
    timed = [index for index, line in enumerate(lines) if TIMING(line)]
    return bool(timed) and timed[0] < 10 and (timed[0] < 2 or len(timed) * 6 >= len(lines))


def _is_panel(lines: list[str]) -> bool:
    """A time, a line of speech, a time… from the very start of the recording."""
    timed = [index for index, line in enumerate(lines) if LONE_MOMENT(line)]
    starts_at_zero = bool(timed) and timed[0] < 3 and re.match(r"0+:", lines[timed[0]])
    return bool(starts_at_zero) and len(timed) > 2 and len(timed) * 2.4 >= len(lines)


def read(document: Document) -> list[Chat]:
    lines = spoken_lines(document.lines(), has_ranges=not _is_panel(document.head_lines))
    builder = ChatBuilder("captions")
    builder.chat.is_one_argument = True
    for turn in _turns(lines):
        text = " ".join(turn.parts).strip()
        if turn.speaker:
            builder.add(Message(builder.person(turn.speaker), text))
        elif text:
            builder.add(Message(None, f">> {text}" if turn.is_marked else text))
    return [builder.chat]


def _turns(lines: list[Line]) -> Iterator[_Turn]:
    speakers = _speakers(lines)
    ended = sum(1 for line in lines if _SENTENCE_END.search(line.text[-8:]))
    is_punctuated = ended * 10 > len(lines)
    turn: _Turn | None = None
    for line in lines:
        is_marked, label, rest = _split(line.text)
        if line.voice or label not in speakers:
            speaker, text = (
                labels.bare_name(line.voice),
                _TURN_MARK.sub("", line.text, 1) if is_marked else line.text,
            )
        else:
            speaker, text = speakers[label], rest
        if turn is None or _starts_anew(turn, line, speaker, is_marked, is_punctuated):
            if turn:
                yield turn
            turn = _Turn(speaker or None, is_marked, [])
        if text:
            turn.parts.append(text)
            turn.length += len(text)
    if turn:
        yield turn


def _starts_anew(
    turn: _Turn, line: Line, speaker: str, is_marked: bool, is_punctuated: bool
) -> bool:
    if speaker:
        return speaker != turn.speaker
    if is_marked:
        return True
    if turn.speaker or not turn.parts:
        return False
    # Nobody is named, so join only what is plainly one person's: a cue, or an unfinished sentence.
    if not line.starts_cue:
        return False
    is_unfinished = is_punctuated and not _SENTENCE_END.search(turn.parts[-1][-8:])
    is_cut_off = turn.parts[-1].endswith(("-", "—"))
    return (
        not is_unfinished
        or is_cut_off
        or line.pause > _CONTINUES
        or turn.length > _MAX_MERGED_CHARS
    )


def _split(text: str) -> tuple[bool, str, str]:
    """Whether a line opens with a turn mark, the label after that, and the words after both."""
    mark = _TURN_MARK.match(text)
    text = text[mark.end() :] if mark else text
    label = _LABEL.match(text)
    if not label or (label["boxed"] or "").islower():  # [laughs]
        return bool(mark), "", text
    return bool(mark), label["boxed"] or label["name"], text[label.end() :]


def _speakers(lines: list[Line]) -> dict[str, str]:
    """Labels count when they shape the file, not when a few sentences happen to hold a colon."""
    split = [(line, *_split(line.text)) for line in lines if not line.voice]
    found = [
        (index, label, is_marked)
        for index, (line, is_marked, label, _) in enumerate(split)
        if label and (line.starts_cue or is_marked or label.isupper())
    ]
    speakers = labels.choose_speakers([label for _, label, _ in found])
    uses = [(index, label) for index, label, _ in found if label in speakers]
    announced = {
        label: speakers.get(label, labels.bare_name(label))
        for _, label, is_marked in found
        if is_marked and label.isupper() and labels.could_be_name(labels.bare_name(label))
    }
    names = set(speakers.values())
    is_usual = len(uses) * 2 > sum(line.starts_cue for line in lines)
    starts_early = bool(uses) and uses[0][0] <= len(lines) // 5
    takes_turns = len(names) > 1 and (len(uses) > len(names) or (uses[0][0] == 0))
    return speakers | announced if is_usual or (starts_early and takes_turns) else announced
