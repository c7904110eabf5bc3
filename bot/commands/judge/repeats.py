"""Recognises a request as one that was judged before, however it has been nudged."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence

from bot.jury.tally import Outcome
from bot.records.history import HistoryEntry, Mark, Party
from bot.transcript.argument import Provenance
from bot.transcript.excerpt import Excerpt

_HEAVIEST = 200  # so that one wall of text cannot outweigh the argument
_A_POINT = 30  # characters; less is an "ok" or a "lol"


def marks_of(excerpt: Excerpt, record: Provenance) -> tuple[Mark, ...]:
    debaters = {debater.id: n for n, debater in enumerate(record.debaters, 1)}
    marks: dict[str, Mark] = {}
    for message in excerpt.chat.messages:
        if message.author is None or message.author not in debaters:
            continue
        audio = [excerpt.voice_notes.get(item.file or "", b"") for item in message.attachments]
        content = " ".join(message.text.casefold().split()).encode(errors="replace") + b"".join(
            audio
        )
        if content:
            text = hashlib.sha256(content).hexdigest()[:8]
            # An id survives an edit, but only a platform's own ids can be trusted.
            message_id = message.id if record.live else None
            weight = min(len(content), _HEAVIEST)
            marks.setdefault(text, Mark(message_id, text, weight, debaters[message.author]))
    return tuple(marks.values())


def first_run(
    entries: Iterable[HistoryEntry], parties: Sequence[Party], marks: Sequence[Mark]
) -> HistoryEntry | None:
    """Find the earliest standing case over mostly the same messages and debaters."""
    same = [
        entry
        for entry in entries
        if not entry.voided
        and not (entry.result and entry.result.outcome is Outcome.NO_DEBATE)
        and _same_people(entry.parties, parties)
        and _same_messages(entry.marks, marks)
    ]
    return min(same, key=lambda entry: entry.number, default=None)


def went_on_after_verdict(
    entries: Iterable[HistoryEntry], parties: Sequence[Party], marks: Sequence[Mark]
) -> bool:
    """Tell whether two people have made points since the last of these that a jury has read."""
    old = [
        mark for entry in entries if _same_people(entry.parties, parties) for mark in entry.marks
    ]
    shared = _shared(old, marks)
    return bool(shared) and _takes_two(marks[shared[-1] + 1 :])


def _shared(old: Sequence[Mark], new: Sequence[Mark]) -> list[int]:
    ids, texts = {mark.id for mark in old} - {None}, {mark.text for mark in old}
    return [n for n, mark in enumerate(new) if mark.id in ids or mark.text in texts]


def _takes_two(marks: Iterable[Mark]) -> bool:
    said: Counter[int] = Counter()
    for mark in marks:
        said[mark.speaker] += mark.weight
    return sum(weight >= _A_POINT for weight in said.values()) >= 2


def _same_people(old: Sequence[Party], new: Sequence[Party]) -> bool:
    """Tell whether two debaters are in both. Someone who was erased may be anyone."""
    keys = [party.key for party in old]
    return keys.count(None) + sum(party.key in keys for party in new) >= 2


def _same_messages(old: Sequence[Mark], new: Sequence[Mark]) -> bool:
    if not (shared := _shared(old, new)):
        return False
    overlap = _weight(new[n] for n in shared)
    added = (new[n] for n in set(range(len(new))).difference(shared))
    # However much one side adds, it takes two to make a new argument.
    if overlap >= _A_POINT and not _takes_two(added):
        return True
    has_doubled = _weight(new[shared[-1] + 1 :]) >= _weight(old)
    return overlap * 2 >= min(_weight(old), _weight(new)) and not has_doubled


def _weight(marks: Iterable[Mark]) -> int:
    return sum(mark.weight for mark in marks)
