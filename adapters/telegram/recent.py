"""Holds a file's excerpt from its summary until Judge, which spares reading the file twice."""

import asyncio
from dataclasses import dataclass

from bot.transcript.excerpt import Excerpt
from bot.transcript.selection.selection import Selection

SECONDS = 300
_MOST_BYTES = 64 * 2**20
_BYTES_A_MESSAGE = 700  # beside its text, which is held as written and anonymised


@dataclass(frozen=True)
class _Held:
    selection: Selection
    excerpt: Excerpt
    size: int
    timer: asyncio.TimerHandle


class RecentExcerpts:
    def __init__(self) -> None:
        self._held: dict[str, _Held] = {}

    def find(self, file: str, selection: Selection) -> Excerpt | None:
        held = self._held.get(file)
        return held.excerpt if held and held.selection == selection else None

    def hold(self, file: str, selection: Selection, excerpt: Excerpt) -> None:
        self.drop(file)
        size = sum(_BYTES_A_MESSAGE + 2 * len(message.text) for message in excerpt.chat.messages)
        room = _MOST_BYTES - sum(held.size for held in self._held.values())
        if size <= room and not excerpt.has_audio:
            timer = asyncio.get_running_loop().call_later(SECONDS, self.drop, file)
            self._held[file] = _Held(selection, excerpt, size, timer)

    def drop(self, file: str) -> None:
        if held := self._held.pop(file, None):
            held.timer.cancel()
