"""SRT and WebVTT, with speakers (Zoom, Teams, broadcasts) or without (YouTube)."""

import re
from collections import Counter
from dataclasses import dataclass, field

from adapters.exports import labels
from adapters.exports.builder import ChatBuilder
from adapters.exports.document import Document
from adapters.exports.entries import is_labelled
from adapters.exports.formats.caption_cues import LONE_MOMENT, TIMING, Line, spoken_lines
from bot.transcript.chat import Chat, Message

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
class _Turn:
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
    timed = [index for index, line in enumerate(lines) if TIMING(line)]
    if not timed or timed[0] >= 10 or any(map(is_labelled, lines[: timed[0]])):
        return False
    return timed[0] < 2 or len(timed) * 6 >= len(lines)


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


def _turns(lines: list[Line]) -> list[_Turn]:
    speakers = _speakers(lines)
    sentences = sum(1 for line in lines if _SENTENCE_BREAK.search(f"{line.text} "))
    is_punctuated = sentences * 10 > len(lines)
    turns: list[_Turn] = []
    for line in lines:
        is_marked, text = _strip_mark(line.text)
        label, speech = _split_label(text)
        speaker = labels.bare_name(line.voice) or None
        if not speaker and label in speakers:
            speaker, text = speakers[label], speech
        last = turns[-1] if turns else None
        if last is None or (speaker != last.speaker if speaker else is_marked):
            turns.append(_Turn(speaker, is_marked))
        elif not last.speaker and last.parts and line.starts_cue:
            # Nobody is named, so join no more than the rest of an unfinished sentence.
            if _is_unfinished(last, is_punctuated) and line.pause <= _LONGEST_BREATH:
                ending = _SENTENCE_BREAK.search(text)
                cut = ending.end() if ending else len(text)
                last.add(text[:cut])
                text = text[cut:]
            if text:
                turns.append(_Turn(None, is_marked=False))
        turns[-1].add(text)
    return turns


def _is_unfinished(turn: _Turn, is_punctuated: bool) -> bool:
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
        if (name := labels.bare_name(label)) and (count > 1 or labels.could_be_name(name))
    }


def _speakers(lines: list[Line]) -> dict[str, str]:
    """Labels count when they shape the file, not when a few sentences happen to hold a colon."""
    found: list[tuple[int, str, bool]] = []
    for index, line in enumerate(lines):
        is_marked, text = _strip_mark(line.text)
        label = "" if line.voice else _split_label(text)[0]
        if label and (line.starts_cue or is_marked or labels.is_capitalised(label)):
            found.append((index, label, is_marked))
    speakers = labels.choose_speakers([label for _, label, _ in found])
    cues = sum(line.starts_cue for line in lines)
    if len(found) > max(2, cues * 0.9):  # Zoom names every cue, however odd the name
        speakers = _any_names([label for _, label, _ in found]) | speakers
    uses = [(index, label) for index, label, _ in found if label in speakers]
    announced = {
        label: speakers.get(label, labels.bare_name(label))
        for _, label, is_marked in found
        if is_marked and label.isupper() and labels.could_be_name(labels.bare_name(label))
    }
    names = set(speakers.values())
    is_usual = len(uses) * 2 > cues
    starts_early = bool(uses) and uses[0][0] <= len(lines) // 5
    takes_turns = len(names) > 1 and (len(uses) > len(names) or (uses[0][0] == 0))
    return speakers | announced if is_usual or (starts_early and takes_turns) else announced
