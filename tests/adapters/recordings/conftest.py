import os
import sys

import pytest

from tests.adapters.recordings.fake_whisper import FakeWhisper


@pytest.fixture
def whisper():
    with FakeWhisper() as whisper:
        os.environ.update(GROQ_API_BASE=f"{whisper.url}/v1", OPENAI_API_BASE=f"{whisper.url}/v1")
        yield whisper


@pytest.fixture
def uninstall(monkeypatch):
    return lambda module: monkeypatch.setitem(sys.modules, module, None)
