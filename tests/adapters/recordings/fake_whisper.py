"""A transcription API on loopback, with the limits that OpenAI and Groq put on uploads."""

import asyncio
import inspect
import io
import wave
from dataclasses import dataclass

import av
import numpy as np
from aiohttp import web

from tests.fakes.loopback import Loopback

MOST_BYTES = 25 * 2**20
EXTENSIONS = ("flac", "m4a", "mp3", "mp4", "ogg", "wav", "webm")


def tone(seconds, rate=16_000):
    return (8000 * np.sin(np.arange(round(seconds * rate)) * 2 * np.pi * 440 / rate)).astype("<i2")


def as_wav(samples, rate=16_000):
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        writer.writeframes(samples.tobytes())
    return file.getvalue()


def wav(seconds=1.0):
    """A tone, since silence is never uploaded. Its length tells one recording from another."""
    return as_wav(tone(seconds))


def error(status, message, **headers):
    return web.json_response({"error": {"message": message}}, status=status, headers=headers)


@dataclass
class Upload:
    model: str
    filename: str
    content: bytes
    seconds: float  # to a tenth


class FakeWhisper(Loopback):
    """Point OPENAI_API_BASE or GROQ_API_BASE at `url + "/v1"`.

    `hears` is the text of every upload, or a function, plain or async, from an `Upload` to its
    text or to a whole response such as `error(...)`.
    """

    def __init__(self, hears="Hello there."):
        self.hears = hears
        self.uploads = []
        self.in_flight = 0
        self.most_in_flight = 0

    def routes(self):
        return [web.post("/v1/audio/transcriptions", self._transcribe)]

    async def _transcribe(self, request):
        form = await request.post()
        with form["file"].file as file:
            filename, content = form["file"].filename, file.read()
        if len(content) > MOST_BYTES:
            return error(413, "Maximum content size limit exceeded.")
        seconds = await asyncio.to_thread(_seconds, filename, content)
        if seconds is None:
            return error(400, "Invalid file format.")
        upload = Upload(form["model"], filename, content, seconds)
        self.uploads.append(upload)
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            heard = self.hears(upload) if callable(self.hears) else self.hears
            heard = await heard if inspect.isawaitable(heard) else heard
        finally:
            self.in_flight -= 1
        return web.json_response({"text": heard}) if isinstance(heard, str) else heard


def _seconds(filename, content):
    """None unless the content is sound of the kind that the extension promises."""
    extension = filename.rpartition(".")[2]
    try:
        with av.open(io.BytesIO(content)) as container:
            if extension not in EXTENSIONS or extension not in container.format.name.split(","):
                return None
            return round(sum(f.samples / f.sample_rate for f in container.decode(audio=0)), 1)
    except (av.FFmpegError, IndexError):
        return None
