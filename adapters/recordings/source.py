"""Reads a recording in the same way whether it is a file or already in memory."""

import io
from pathlib import Path
from typing import BinaryIO

from bot.errors import InputError

DAMAGED = (
    "This recording is damaged, or in a format that cannot be read. "
    "Send it again, or save it as MP3 or MP4 first."
)


def open_recording(recording: Path | bytes) -> BinaryIO:
    if isinstance(recording, bytes):
        return io.BytesIO(recording)
    try:
        return recording.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {recording.name}: {error.strerror}.") from error
