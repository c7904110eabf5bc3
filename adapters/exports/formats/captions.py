"""SRT and WebVTT, with speakers (Zoom, Teams, broadcasts) or without (YouTube)."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from adapters.exports import speaker_labels
from adapters.exports.builder import ChatBuilder, without_marks
from adapters.exports.document import Document
from adapters.exports.entries import is_labelled
from bot.transcript.chat import Chat, Message

_MOMENT = r"(?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[.,:]\d{1,3})?"
# SRT and WebVTT; YouTube's SBV; Whisper's console, which has the text on the same line.
_TIMING = re.compile(
    rf"\s{{0,8}}(?:\[(?P<inline>))?(?P<start>{_MOMENT})(?: {{0,3}}-{{1,2}}> {{0,3}}|,(?=\d+:\d\d:))"
    rf"(?P<end>{_MOMENT})(?(inline)\])(?P<rest>.*)"
).match
_LONE_MOMENT = re.compile(rf"(?P<start>{_MOMENT})\s*$").match  # YouTube's "Show transcript" panel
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

_TURN_MARK = re.compile(r">>+\s*|[-–—]\s+|[-–—](?=[^\W\d])")
_LABEL = re.compile(r"\[(?P<boxed>[^\[\]]{1,60})\]:?\s+|(?P<name>[^:：]{1,80}?)(?::(?:\s+|$)|：)")
_NOISE = re.compile(  # subtitles for the deaf put these in brackets, where a name could be
    r"\b(?:(?:laugh|sigh|scoff|chuckl|groan|cough|gasp|whisper|shout|cheer|sob|sniff|grunt|exhal"
    r"|inhal|stammer|scream)(?:e?s|b?ing|ter)|applause|music|crosstalk|inaudible|silence|throat)\b",
    re.IGNORECASE,
)
_SENTENCE_BREAK = re.compile(r"[.!?…؟।][\"”’')\]]{0,2} |[。！？]")
# Automatic captions have no full stops, but nobody ends a turn on one of these words.
_LEADS_ON = re.compile(
    r"\b(?:the|an?|of|to|and|or|but|if|because|than|for|with|from|at|by|in|into|as|my|your|our"
    r"|their|i|we|they|he|she|which|der|die|das|und|oder|eine?|dass|weil|l[ae]s?|des?|du|et|une?"
    r"|que|el|los|del|y|una|por|para|con|il|di|che|uma?|com|het|een|van|и|в|на|что)$",
    re.IGNORECASE,
)
_LONGEST_BREATH = 1.0  # seconds; after a longer pause somebody else may be speaking
_MAX_MERGED_CHARS = 400


@dataclass(slots=True)
class _CaptionLine:
    text: str
    voice: str  # from a <v Name> tag
    pause: float = 0.0  # seconds of silence before it
    starts_cue: bool = False


@dataclass(slots=True)
class _Caption:
    start: float
    end: float
    lines: list[str]


def _spoken_lines(source: Iterable[str], *, has_ranges: bool) -> list[_CaptionLine]:
    spoken: list[_CaptionLine] = []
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


def _cues(source: Iterable[str], has_ranges: bool) -> Iterator[_Caption]:
    cue: _Caption | None = None
    for line in source:
        if timing := _TIMING(line) if has_ranges else _LONE_MOMENT(line):
            if cue:
                yield _trim(cue, before_next=has_ranges)
            found = timing.groupdict()
            inline = [found["rest"]] if found.get("inline") is not None else []
            cue = _Caption(_seconds(found["start"]), _seconds(found.get("end", "0")), inline)
        elif cue:
            cue.lines.append(line)
    if cue:
        yield _trim(cue, before_next=False)


def _trim(cue: _Caption, *, before_next: bool) -> _Caption:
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


def _clean(cue: _Caption) -> Iterator[_CaptionLine]:
    voice = ""
    for line in cue.lines:
        for index, part in enumerate(_VOICE.split(line)):
            if index % 2:
                voice = html.unescape(part)
                continue
            text = " ".join(without_marks(_unescape(_TAG.sub("", part))).split())
            for piece in re.split(r" (?=>>)", text):
                if piece and not _SOUND.fullmatch(piece):
                    yield _CaptionLine(piece, voice)


def _unescape(text: str) -> str:
    """Decode whole entities only: `html.unescape` alone would turn "R&reg" into "R®"."""
    return re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), text)


def _without_repeats(spoken: list[_CaptionLine], lines: list[_CaptionLine]) -> list[_CaptionLine]:
    """Drop the lines that rolling captions repeat from the cue before."""

    def words(some: list[_CaptionLine]) -> list[tuple[str, str]]:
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


@dataclass(slots=True)
class _CaptionTurn:
    speaker: str | None
    is_marked: bool  # by ">>" or a dash, which say that the speaker changed but not to whom
    parts: list[str] = field(default_factory=list)
    length: int = 0

    def add(self, text: str) -> None:
        if text:
            self.parts.append(text.strip())
            self.length += len(text)


def recognises(document: Document) -> bool:
    lines = document.head_lines
    return bool(lines) and (lines[0].startswith("WEBVTT") or _has_ranges(lines) or _is_panel(lines))


def _has_ranges(lines: list[str]) -> bool:
    timed = [index for index, line in enumerate(lines) if _TIMING(line)]
    if not timed or timed[0] >= 10 or any(map(is_labelled, lines[: timed[0]])):
        return False
    return timed[0] < 2 or len(timed) * 6 >= len(lines)


def _is_panel(lines: list[str]) -> bool:
    """Return whether times and lines of speech alternate from the very start of the recording."""
    timed = [index for index, line in enumerate(lines) if _LONE_MOMENT(line)]
    starts_at_zero = bool(timed) and timed[0] < 3 and re.match(r"0+:", lines[timed[0]])
    return bool(starts_at_zero) and len(timed) > 2 and len(timed) * 2.4 >= len(lines)


def read(document: Document) -> list[Chat]:
    lines = _spoken_lines(document.lines(), has_ranges=not _is_panel(document.head_lines))
    builder = ChatBuilder("captions")
    builder.chat.is_one_argument = True
    for turn in _turns(lines):
        text = " ".join(turn.parts).strip()
        if turn.speaker:
            builder.add(Message(builder.person(turn.speaker), text))
        elif text:
            builder.add(Message(None, f">> {text}" if turn.is_marked else text))
    return [builder.chat]


def _turns(lines: list[_CaptionLine]) -> list[_CaptionTurn]:
    speakers = _speakers(lines)
    sentences = sum(1 for line in lines if _SENTENCE_BREAK.search(f"{line.text} "))
    is_punctuated = sentences * 10 > len(lines)
    turns: list[_CaptionTurn] = []
    for line in lines:
        is_marked, text = _strip_mark(line.text)
        label, speech = _split_label(text)
        speaker = speaker_labels.bare_name(line.voice) or None
        if not speaker and label in speakers:
            speaker, text = speakers[label], speech
        last = turns[-1] if turns else None
        if last is None or (speaker != last.speaker if speaker else is_marked):
            turns.append(_CaptionTurn(speaker, is_marked))
        elif not last.speaker and last.parts and line.starts_cue:
            # Nobody is named, so join no more than the rest of an unfinished sentence.
            if _is_unfinished(last, is_punctuated) and line.pause <= _LONGEST_BREATH:
                ending = _SENTENCE_BREAK.search(text)
                cut = ending.end() if ending else len(text)
                last.add(text[:cut])
                text = text[cut:]
            if text:
                turns.append(_CaptionTurn(None, is_marked=False))
        turns[-1].add(text)
    return turns


def _is_unfinished(turn: _CaptionTurn, is_punctuated: bool) -> bool:
    ending = turn.parts[-1][-20:]
    if turn.length > _MAX_MERGED_CHARS or ending.endswith(("-", "—")):  # a dash: interrupted
        return False
    if is_punctuated:
        return not _SENTENCE_BREAK.search(f"{ending[-3:]} ")
    return _LEADS_ON.search(ending) is not None


def _strip_mark(text: str) -> tuple[bool, str]:
    mark = _TURN_MARK.match(text)
    return (True, text[mark.end() :]) if mark else (False, text)


def _split_label(text: str) -> tuple[str, str]:
    label = _LABEL.match(text)
    if not label or ((boxed := label["boxed"]) and (boxed.islower() or _NOISE.search(boxed))):
        return "", text
    return label["boxed"] or label["name"], text[label.end() :]


def _any_names(found: list[str]) -> dict[str, str]:
    return {
        label: name
        for label, count in Counter(found).items()
        if (name := speaker_labels.bare_name(label))
        and (count > 1 or speaker_labels.could_be_name(name))
    }


def _speakers(lines: list[_CaptionLine]) -> dict[str, str]:
    """Map labels to speakers, if labels shape the file and are not a few chance colons."""
    found: list[tuple[int, str, bool]] = []
    for index, line in enumerate(lines):
        is_marked, text = _strip_mark(line.text)
        label = "" if line.voice else _split_label(text)[0]
        if label and (line.starts_cue or is_marked or speaker_labels.is_capitalised(label)):
            found.append((index, label, is_marked))
    speakers = speaker_labels.choose_speakers([label for _, label, _ in found])
    cues = sum(line.starts_cue for line in lines)
    if len(found) > max(2, cues * 0.9):  # Zoom names every cue, however odd the name
        speakers = _any_names([label for _, label, _ in found]) | speakers
    uses = [(index, label) for index, label, _ in found if label in speakers]
    announced = {
        label: speakers.get(label, speaker_labels.bare_name(label))
        for _, label, is_marked in found
        if is_marked
        and label.isupper()
        and speaker_labels.could_be_name(speaker_labels.bare_name(label))
    }
    names = set(speakers.values())
    is_usual = len(uses) * 2 > cues
    starts_early = bool(uses) and uses[0][0] <= len(lines) // 5
    takes_turns = len(names) > 1 and (len(uses) > len(names) or (uses[0][0] == 0))
    return speakers | announced if is_usual or (starts_early and takes_turns) else announced
