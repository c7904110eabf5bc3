import os
import subprocess
import sys

import faster_whisper
import pytest

from adapters.models.library import table_entry
from adapters.recordings.choose import HOSTED_DEFAULTS, find_transcriber
from adapters.recordings.local import DOWNLOADS
from bot.errors import SettingsError
from tests.chats import ROOT


def find(named=None):
    return find_transcriber(named, None, pytest.fail)


@pytest.mark.parametrize(
    ("keys", "name", "provider"),
    [
        (["GROQ_API_KEY", "OPENAI_API_KEY"], "groq/whisper-large-v3-turbo", "Groq"),
        (["OPENAI_API_KEY"], "openai/gpt-transcribe", "OpenAI"),
        (["ANTHROPIC_API_KEY"], "local/small", "jurybox's own computer"),
    ],
)
def test_the_keys_choose_the_default(keys, name, provider):
    os.environ.update(dict.fromkeys(keys, "key"))
    model = find().model
    assert (model.name, model.provider) == (name, provider)


def test_a_retired_default_is_passed_over(monkeypatch):
    os.environ.update(GROQ_API_KEY="key", OPENAI_API_KEY="key")
    entry = table_entry(HOSTED_DEFAULTS["GROQ_API_KEY"])
    monkeypatch.setitem(entry, "deprecation_date", "2020-01-01")
    assert find().model.provider == "OpenAI"


def test_with_no_key_and_no_extra_nobody_listens(uninstall):
    uninstall("faster_whisper")
    assert find() is None


def test_the_setting_outranks_a_key():
    os.environ["GROQ_API_KEY"] = "key"
    assert find("Off") is None
    assert find("local/base").model.name == "local/base"
    assert find("elevenlabs/scribe_v2").model.name == "elevenlabs/scribe_v2"


@pytest.mark.parametrize("name", ["small", "on", "nobody/whisper", "openai/gpt-6-luna"])
def test_a_name_that_cannot_transcribe_is_refused(name):
    with pytest.raises(SettingsError, match=r"JURYBOX_WHISPER.*local/small"):
        find(name)


@pytest.mark.parametrize("name", ["local/huge", "local/", "local/.", "local/~nobody-at-all/x"])
def test_an_unknown_local_model_is_refused_with_the_sizes(name):
    with pytest.raises(SettingsError, match=r"neither a size \(tiny"):
        find(name)


def test_a_local_model_needs_the_extra(uninstall):
    uninstall("faster_whisper")
    with pytest.raises(SettingsError, match=r'pip install "\.\[whisper\]"'):
        find("local/small")


def test_every_size_offered_is_one_that_faster_whisper_knows():
    assert set(DOWNLOADS) <= set(faster_whisper.available_models())


def test_choosing_imports_nothing_heavy():
    script = (
        "import sys, adapters.recordings.video, adapters.recordings.choose as choose;"
        "choose.find_transcriber(None, None, print);"
        "print({'av', 'faster_whisper', 'litellm', 'numpy', 'yt_dlp'} & set(sys.modules))"
    )
    root = ROOT
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"set()"
