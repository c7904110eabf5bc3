"""Tell those who carry an exchange from those who watch it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from bot.transcript.chat import Message
from bot.transcript.selection.names import MOST_DEBATERS
from bot.transcript.selection.wording import Wording, read_wording

_MOST_WEIGHED = 24  # people; whoever wrote less than this many others is not a debater
_SAMPLE = 60  # messages read for each of them
_LONGEST_CHEER = 80


@dataclass(frozen=True)
class _Voice:
    author: str
    said: list[Wording]  # without cheers and small talk
    scale: float  # how many messages each one read stands for
    earnest: float  # the share of their messages that are not cheers or small talk

    @property
    def weight(self) -> float:
        """Speaking up counts as well as length, so that terse people are heard."""
        amount = sum(min(one.size, 200) + 10 + 25 * _objects(one) for one in self.said)
        return amount * self.scale * self.earnest


def main_voices(messages: Iterable[Message]) -> list[str]:
    """Up to six authors who carry these messages' text, in order of first text."""
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for message in messages:
        if message.text and message.author is not None:
            texts[message.author].append(message.text)
    if len(texts) <= 2:
        return list(texts)
    wordiest = sorted(texts, key=lambda author: -sum(map(len, texts[author])))[:_MOST_WEIGHED]
    voices = [_listen(author, texts[author]) for author in wordiest]
    lead, opponent, *others = sorted(voices, key=lambda voice: -voice.weight)
    joiners = [voice for voice in others if _joins_in(voice, lead, opponent)]
    chosen = {voice.author for voice in [lead, opponent, *joiners][:MOST_DEBATERS]}
    return [author for author in texts if author in chosen]


def _listen(author: str, texts: Sequence[str]) -> _Voice:
    sample = texts[:: len(texts) // _SAMPLE + 1]
    said = [wording for wording in map(read_wording, sample) if not _is_aside(wording)]
    return _Voice(author, said, len(texts) / len(sample), len(said) / len(sample))


def _is_aside(wording: Wording) -> bool:
    if wording.size > _LONGEST_CHEER:
        return False
    if wording.cheers and wording.size <= _LONGEST_CHEER / 2 and not wording.dispute:
        return True
    sociable = 2 * wording.cheers + wording.small_talk
    return wording.size < 2 or sociable > 2 * wording.dispute + wording.reasoning


def _objects(wording: Wording) -> bool:
    return bool(wording.dispute or wording.reasoning)


def _joins_in(voice: _Voice, lead: _Voice, opponent: _Voice) -> bool:
    if not voice.said:
        return False
    usual = median(one.size for one in lead.said + opponent.said)
    point_size = min(max(0.6 * usual, 16), 55)
    points = voice.scale * sum(one.size + 15 * _objects(one) >= point_size for one in voice.said)
    retorts = voice.scale * sum(_objects(one) for one in voice.said)
    share = voice.weight / opponent.weight
    return (
        (points >= 1 and share >= 0.4)
        or (points >= 2 and share >= 0.15)
        or (retorts >= 2 and len(voice.said) >= 4 and share >= 0.15)
        or (max(points, retorts) >= 3 and share >= 0.04)
    )
