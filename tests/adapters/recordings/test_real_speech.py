import os
import re
import shutil
import subprocess
from difflib import SequenceMatcher

import numpy as np
import pytest

from adapters.recordings.choose import find_transcriber
from tests.adapters.recordings.fake_whisper import as_wav
from tests.adapters.recordings.media import encoded

MODEL = os.environ.get("JURYBOX_TEST_WHISPER")  # read now: each test starts with no settings
SAID = "I think the city should close the street to cars. People spend more money when they walk."

pytestmark = pytest.mark.skipif(
    not (MODEL and shutil.which("espeak-ng")),
    reason="needs espeak-ng, and a model in JURYBOX_TEST_WHISPER such as local/base",
)


@pytest.fixture
def voice_note():
    spoken = subprocess.check_output(["espeak-ng", "-v", "en-us", "-s", "150", "--stdout", SAID])
    samples = np.frombuffer(spoken, "<i2", offset=44)
    times = np.arange(0, len(samples), 22_050 / 48_000)
    at_48_khz = np.interp(times, np.arange(len(samples)), samples).astype("<i2")
    return encoded("ogg", "libopus", at_48_khz, rate=48_000)


def words(text):
    return re.findall(r"\w+", text.lower())


async def test_whisper_hears_a_voice_note_and_no_words_in_a_hiss(voice_note, capfd):
    transcriber = find_transcriber(MODEL, None, lambda _: None)
    lines = (await transcriber.transcribe(voice_note)).result.lines
    assert SequenceMatcher(None, words(SAID), words(" ".join(lines))).ratio() > 0.8

    hiss = np.random.default_rng(0).normal(0, 300, 80_000).astype("<i2")
    assert (await transcriber.transcribe(as_wav(hiss))).result.lines == ()
    assert capfd.readouterr() == ("", "")
