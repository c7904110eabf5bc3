"""Turns a recording into files that hosted models take."""

import re
import threading
from dataclasses import dataclass
from pathlib import Path

from adapters.exports.signatures import is_recording
from adapters.recordings.extras import how_to_install, is_installed
from adapters.recordings.limits import MAX_UPLOAD_MEGABYTES
from adapters.recordings.source import DAMAGED, open_recording
from bot.errors import InputError

# Providers go by the extension, and take only these.
_SIGNATURES = {
    "ogg": rb"OggS",
    "wav": rb"RIFF.{4}WAVE",
    "flac": rb"fLaC",
    "mp3": rb"ID3|\xff[\xfb\xfa\xf3\xf2\xe3\xe2]",
    "m4a": rb".{4}ftypM4A",
    "mp4": rb".{4}ftyp(?!qt|3g)",
    "webm": rb"\x1a\x45\xdf\xa3.{0,40}webm",
}


@dataclass(frozen=True)
class Upload:
    extension: str
    content: bytes
    seconds: float | None = None


def prepare_uploads(recording: Path | bytes, abandoned: threading.Event) -> list[Upload]:
    """All at once, so that nothing is paid for a recording that turns out to be unusable."""
    if not is_installed("av"):
        return [_as_it_is(recording)]
    from adapters.recordings.audio import RATE, as_ogg, audible_pieces

    pieces = audible_pieces(recording, abandoned)
    return [Upload("ogg", as_ogg(piece), len(piece) / RATE) for piece in pieces]


def _as_it_is(recording: Path | bytes) -> Upload:
    most_bytes = MAX_UPLOAD_MEGABYTES * 1_000_000
    with open_recording(recording) as file:
        content = file.read(most_bytes + 1)
    if not is_recording(content):
        raise InputError(DAMAGED)
    extension = next((e for e, s in _SIGNATURES.items() if re.match(s, content, re.DOTALL)), None)
    if extension is None or len(content) > most_bytes:
        problem = "is too large" if extension else "is in a format that needs converting"
        raise InputError(
            f"This recording {problem}. Save it as an MP3 under {MAX_UPLOAD_MEGABYTES} MB. "
            f"For jurybox to do that itself, its operator can {how_to_install('whisper')}."
        )
    return Upload(extension, content)
