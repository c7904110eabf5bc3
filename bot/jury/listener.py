"""What is needed from a speech-to-text model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from bot.jury.models import Answer
from bot.jury.panel import Model


@dataclass(frozen=True)
class Speech:
    lines: tuple[str, ...]  # about a sentence each; none if nobody speaks


class Listener(Protocol):
    @property
    def model(self) -> Model: ...

    async def transcribe(self, recording: Path | bytes) -> Answer[Speech]:
        """A model's failure is returned. A file that cannot be used raises InputError."""
