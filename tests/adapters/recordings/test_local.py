"""Whisper's weights are too large for the suite, so a stand-in takes the model's place."""

import asyncio
import threading
from types import SimpleNamespace

import faster_whisper
import pytest

from adapters.recordings import local
from adapters.recordings.choose import find_transcriber
from bot.errors import InputError
from bot.llm.models import Answer, Cause, Transcription, Usage
from tests.adapters.recordings.fake_whisper import as_wav, wav
from tests.adapters.recordings.media import encoded, silence
from tests.fakes.loopback import until


class StandIn:
    def __init__(self):
        self.loads = 0
        self.threads = []
        self.segments_read = 0
        self.may_go_on = threading.Event()
        self.may_go_on.set()

    def load(self, *_, **__):
        self.loads += 1
        return self

    def transcribe(self, samples, **_):
        self.threads.append(threading.current_thread())
        return self._segments(len(samples) // 16_000), None

    def _segments(self, seconds):
        for text in (" I talked for", f" {seconds} seconds. Then", " I stopped."):
            assert self.may_go_on.wait(30)
            self.segments_read += 1
            yield SimpleNamespace(text=text)


@pytest.fixture
def folder(tmp_path):
    for file in ("model.bin", "tokenizer.json"):
        (tmp_path / file).write_text("not a model")
    return tmp_path


@pytest.fixture
def model(monkeypatch):
    model = StandIn()
    monkeypatch.setattr(faster_whisper, "WhisperModel", model.load)
    return model


@pytest.fixture
def transcriber(folder):
    return find_transcriber(f"local/{folder}", None, pytest.fail)


async def test_segments_become_sentences_at_no_cost(transcriber, model):
    assert model.loads == 0
    assert await transcriber.transcribe(wav(2)) == Answer(
        Transcription(("I talked for 2 seconds.", "Then I stopped.")), Usage(calls=1, cost_usd=0)
    )


async def test_recordings_take_turns_beside_a_running_event_loop(transcriber, model):
    model.may_go_on.clear()
    answers = asyncio.gather(*(transcriber.transcribe(wav(n)) for n in (1, 2, 3)))
    await until(lambda: model.threads)
    model.may_go_on.set()
    assert [answer.result.lines[0] for answer in await answers] == [
        f"I talked for {n} seconds." for n in (1, 2, 3)
    ]
    assert (model.loads, len(set(model.threads))) == (1, 1)


async def test_a_cancelled_transcription_makes_way_for_the_next(transcriber, model):
    model.may_go_on.clear()
    task = asyncio.create_task(transcriber.transcribe(wav()))
    await until(lambda: model.threads)
    task.cancel()
    await asyncio.wait([task])
    model.may_go_on.set()
    await transcriber.transcribe(wav())
    assert model.segments_read == 1 + 3


async def test_silence_and_unusable_files_load_no_model(transcriber, model):
    assert await transcriber.transcribe(as_wav(silence(2))) == Answer(Transcription(()), Usage())
    with pytest.raises(InputError, match="no sound track"):
        await transcriber.transcribe(encoded("mp4", None, picture=True))
    with pytest.raises(InputError, match="damaged"):
        await transcriber.transcribe(b"OggS")
    assert model.loads == 0


async def test_damaged_weights_are_a_failure_of_the_model(transcriber):
    failure = (await transcriber.transcribe(wav())).result
    assert failure.cause is Cause.UNKNOWN_MODEL
    assert "could not be loaded" in failure.detail


class Hub:
    def __init__(self, folder):
        self.folder = folder
        self.is_up = True
        self.is_cached = False
        self.downloads = 0

    def download(self, size, local_files_only=False):
        if not local_files_only:
            self.downloads += 1
            self.is_cached = self.is_up
        if not self.is_cached:
            raise OSError("no connection")
        return str(self.folder)


@pytest.fixture
def hub(monkeypatch, folder, model):
    hub = Hub(folder)
    monkeypatch.setattr(faster_whisper, "download_model", hub.download)
    return hub


async def test_a_download_is_announced_and_happens_once(hub):
    said = []
    for _ in range(2):
        await find_transcriber("local/small", None, said.append).transcribe(wav())
    assert hub.downloads == len(said) == 1
    assert "485 MB" in said[0]


@pytest.mark.parametrize(("pause", "downloads"), [(3600, 1), (0, 2)])
async def test_a_failed_download_is_tried_again_only_later(hub, monkeypatch, pause, downloads):
    monkeypatch.setattr(local, "_SECONDS_BETWEEN_LOADS", pause)
    hub.is_up = False
    transcriber = find_transcriber("local/small", None, print)
    for _ in range(2):
        assert (await transcriber.transcribe(wav())).result.cause is Cause.UNREACHABLE
    assert hub.downloads == downloads
