"""Invented chat histories, built from the scenes beside this file, with the right answer known."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

from bot.transcript.chat import Chat, Message, Person

NAMES = {"A": "Ana Ruiz", "B": "Ben Okoro", "C": "Chloé Marsh", "D": "Dev Patel"}
START = datetime(2021, 3, 1, 9, 0)
SITUATIONS = (
    "strays after",
    "chat on later days",
    "chat minutes around",
    "overnight pause",
    "overnight pause with chat",
    "hours between messages",
    "years of chat",
    "no dates",
)


@dataclass(frozen=True)
class Scene:
    language: str
    kind: str
    name: str
    lines: tuple[tuple[str, str], ...]  # who, in lower case for an onlooker, and what

    @property
    def is_argument(self) -> bool:
        return self.kind in ("argument", "quarrel")

    @property
    def debaters(self) -> set[str]:
        return {who for who, _ in self.lines if who.isupper()}


@cache
def scenes() -> tuple[Scene, ...]:
    found = []
    for path in sorted(Path(__file__).with_name("scenes").glob("*.txt")):
        for block in path.read_text(encoding="utf-8").split("== ")[1:]:
            heading, *lines = block.splitlines()
            kind, name = heading.split()
            found.append(Scene(path.stem, kind, name, tuple((line[0], line[3:]) for line in lines)))
    return tuple(found)


def scene(name: str) -> Scene:
    return next(one for one in scenes() if one.name == name)


def chat_of(messages: list[Message], title: str | None = None) -> Chat:
    return Chat(
        "invented", {key: Person(key, name) for key, name in NAMES.items()}, messages, title
    )


@dataclass
class History:
    """A chat that is written scene by scene."""

    seed: int = 0
    messages: list[Message] = field(default_factory=list)
    now: datetime = START

    def __post_init__(self) -> None:
        self.random = random.Random(self.seed)

    @property
    def chat(self) -> Chat:
        return chat_of(self.messages)

    def wait(self, **duration: float) -> None:
        self.now += timedelta(**duration)

    def say(self, lines: Iterable[tuple[str, str]], minutes: float = 2) -> list[Message]:
        start = len(self.messages)
        for who, text in lines:
            self.wait(minutes=minutes * self.random.uniform(0.3, 1.7))
            self.messages.append(Message(who.upper(), text, self.now))
        return self.messages[start:]

    def forget_dates(self) -> None:
        for message in self.messages:
            message.sent_at = None

    def pass_days(self, chats: Iterable[Scene]) -> None:
        for one in chats:
            self.wait(hours=self.random.uniform(5, 60))
            self.say(one.lines)
        self.wait(hours=self.random.uniform(5, 60))


def history_around(
    argument: Scene, situation: str, seed: int, others: Sequence[Scene]
) -> tuple[Chat, list[Message]]:
    """A chat whose latest argument is `argument`, and the debaters' messages in it."""
    history = History(seed)
    chance = history.random
    chats = [one for one in others if one.kind == "chat"]
    strays = [line for one in others if one.kind == "stray" for line in one.lines]
    earlier = [one for one in others if one.is_argument and one != argument]
    chance.shuffle(chats)
    # Each chat is used once, except in long histories: repeated small talk is easier to pass over.
    just_before, just_after, *rest = chats
    before, after = rest[: len(rest) // 2], rest[len(rest) // 2 :]
    if situation == "years of chat":
        before, after = chance.choices(chats, k=400), chance.choices(chats, k=60)
    elif situation == "no dates":  # a short paste is taken whole, which would test nothing
        before = chance.choices(chats, k=15)
    if earlier:
        history.say(chance.choice(earlier).lines)
        history.wait(days=chance.uniform(4, 90))
    history.pass_days(before)

    if situation == "chat minutes around":
        history.say(just_before.lines)
        history.wait(minutes=chance.uniform(2, 10))
    minutes = 240 if situation == "hours between messages" else 2
    half = chance.randint(3, len(argument.lines) - 1)
    said = history.say(argument.lines[:half], minutes)
    if situation.startswith("overnight"):
        history.wait(hours=10)
    if situation == "overnight pause with chat":
        history.say(just_before.lines[:4])
        history.wait(minutes=30)
    said += history.say(argument.lines[half:], minutes)

    if situation == "chat minutes around":
        history.wait(minutes=chance.uniform(2, 10))
        history.say(just_after.lines)
    elif situation != "strays after":
        history.pass_days([just_after, *after])
    history.wait(hours=3)
    history.say(chance.sample(strays, min(3, len(strays))), minutes=900)
    if situation == "no dates":
        history.forget_dates()
    return history.chat, [message for message in said if message.author in argument.debaters]


def in_unknown_language(original: Scene) -> Scene:
    """The same scene with each letter swapped for another, so that no cue word is left."""
    lines = tuple((who, "".join(map(_swap, text.lower()))) for who, text in original.lines)
    return replace(original, lines=lines)


def _swap(letter: str) -> str:
    for first, size in (("a", 26), ("а", 32), ("\u4e00", 0x5200)):
        if 0 <= (place := ord(letter) - ord(first)) < size:
            return chr(ord(first) + (place + 7) % size)
    return letter
