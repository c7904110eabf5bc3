"""The lines spoken in a caption file, without numbers, times, tags or rolling repeats."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from adapters.exports.builder import without_marks

_MOMENT = r"(?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[.,:]\d{1,3})?"
# SRT and WebVTT; YouTube's SBV; Whisper's console, which has the text on the same line.
TIMING = re.compile(
    rf"\s{{0,8}}(?:\[(?P<inline>))?(?P<start>{_MOMENT})(?: {{0,3}}-{{1,2}}> {{0,3}}|,(?=\d+:\d\d:))"
    rf"(?P<end>{_MOMENT})(?(inline)\])(?P<rest>.*)"
).match
LONE_MOMENT = re.compile(rf"(?P<start>{_MOMENT})\s*$").match  # YouTube's "Show transcript" panel
_VOICE = re.compile(r"<v(?:\.[^\s<>]{0,80})?\s([^<>]{1,100})>")
_TAG = re.compile(
    r"</?(?:[cvibu]|font|lang|ruby|rt|span)(?:[.\s][^<>]{0,200})?>|<\d[\d:.]{1,15}>|\{\\[^{}]{0,200}\}",
    re.IGNORECASE,
)
_SOUND = re.compile(
    r"\[[^\[\]]{1,40}\]$|[♪♫\s]+$|[\[(](?:music|applause|laughter|laughs|cheering|crosstalk)[\])]",
    re.IGNORECASE,
)
_CUE_ID = re.compile(r"\s*(?:\d+|[\da-f-]{36}\S*)\s*")
_REPEAT_GAP = 1.0  # seconds; after a longer silence the same words were said again


@dataclass(slots=True)
class Line:
    text: str
    voice: str  # from a <v Name> tag
    pause: float = 0.0  # seconds of silence before it
    starts_cue: bool = False


@dataclass(slots=True)
class _Cue:
    start: float
    end: float
    lines: list[str]


def spoken_lines(source: Iterable[str], *, has_ranges: bool) -> list[Line]:
    spoken: list[Line] = []
    previous_end = 0.0
    for cue in _cues(source, has_ranges):
        pause = cue.start - previous_end if has_ranges else 0.0
        lines = list(_clean(cue))
        if pause <= _REPEAT_GAP:
            lines = _without_repeats(spoken, lines)
        if lines:
            lines[0].pause, lines[0].starts_cue = pause, True
        spoken += lines
        previous_end = cue.end
    return spoken


def _cues(source: Iterable[str], has_ranges: bool) -> Iterator[_Cue]:
    cue: _Cue | None = None
    for line in source:
        if timing := TIMING(line) if has_ranges else LONE_MOMENT(line):
            if cue:
                yield _trim(cue, before_next=has_ranges)
            found = timing.groupdict()
            inline = [found["rest"]] if found.get("inline") is not None else []
            cue = _Cue(_seconds(found["start"]), _seconds(found.get("end", "0")), inline)
        elif cue:
            cue.lines.append(line)
    if cue:
        yield _trim(cue, before_next=False)


def _trim(cue: _Cue, *, before_next: bool) -> _Cue:
    """Drop what lies between two cues: notes, styles, and the next one's identifier."""
    lines = cue.lines
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if before_next and filled and (last := filled[-1]) > 0:
        is_set_apart = not lines[last - 1]
        touches_next = last == len(lines) - 1
        is_number = _CUE_ID.fullmatch(lines[last]) is not None
        if (is_number and (touches_next or (is_set_apart and len(filled) > 1))) or (
            touches_next and is_set_apart
        ):
            del lines[last:]
    for index in range(1, len(lines)):
        if not lines[index - 1] and re.match(r"(?:NOTE|STYLE|REGION)(?:\s|$)", lines[index]):
            del lines[index:]
            break
    return cue


def _seconds(moment: str) -> float:
    whole, _, fraction = moment.replace(",", ".").partition(".")
    parts = reversed(whole.split(":")[:3])
    return sum(int(part) * 60.0**power for power, part in enumerate(parts)) + float(
        f"0.{fraction}0"
    )


def _clean(cue: _Cue) -> Iterator[Line]:
    voice = ""
    for line in cue.lines:
        for index, part in enumerate(_VOICE.split(line)):
            if index % 2:
                voice = html.unescape(part)
                continue
            text = " ".join(without_marks(_unescape(_TAG.sub("", part))).split())
            for piece in re.split(r" (?=>>)", text):
                if piece and not _SOUND.fullmatch(piece):
                    yield Line(piece, voice)


def _unescape(text: str) -> str:
    """Only whole entities: `html.unescape` alone would turn "R&reg" into "R®"."""
    return re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), text)


def _without_repeats(spoken: list[Line], lines: list[Line]) -> list[Line]:
    """Rolling captions open each cue with the last lines of the one before."""

    def words(some: list[Line]) -> list[tuple[str, str]]:
        return [(line.voice, line.text) for line in some]

    for count in range(min(len(lines), len(spoken), 4), 0, -1):
        if words(lines[:count]) == words(spoken[-count:]):
            return lines[count:]
    # Live captions grow a word at a time.
    if spoken and lines and (last := spoken[-1]).voice == lines[0].voice:
        is_unfinished = " " in last.text and last.text[-1].isalnum()
        if is_unfinished and lines[0].text.startswith(f"{last.text} "):
            last.text = lines[0].text
            return lines[1:]
    return lines
