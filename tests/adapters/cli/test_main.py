"""The command line around the jury: reading files, choosing from them, settings and errors."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from adapters.config import load_settings
from tests.chats import ROOT, THREE_WAY, as_text, history
from tests.fakes.bot_api import TOKEN, BotApi
from tests.fakes.loopback import until
from tests.fakes.provider import backs

SAMPLES = ROOT / "tests/adapters/exports/samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
COMMAND = Path(sys.executable).with_name("jurybox")


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_each_sample_export_is_read_rightly(jurybox, case):
    run = jurybox("transcript", SAMPLES / case["file"], "--all", "--json")
    if case.get("error"):
        assert (run.code, run.out) == (2, "")
        assert run.err.startswith("jurybox: ")
        return
    messages = run.json["messages"]
    assert case["messages"] in (None, len(messages))
    assert case["speakers"] in (None, len(run.json["speakers"]))
    assert case["turns"] in (None, [message["speaker"] for message in messages])
    text = " ".join(" ".join(message["text"] for message in messages).split())
    assert [text.count(phrase) for phrase in case["keep"]] == [1] * len(case["keep"])
    assert case["keep"] == sorted(case["keep"], key=text.index)
    assert [phrase for phrase in case["drop"] if phrase in text] == []


def test_the_transcript_keeps_to_the_contract(jurybox):
    export = SAMPLES / "tg_entities.json"
    lines = jurybox("transcript", export).out.splitlines()
    assert lines[1].startswith("[2] Speaker 2: (re 1) Reading aloud")
    assert lines[4].startswith("    The summary is at")
    transcript = jurybox("transcript", export, "--json").json
    assert transcript["speakers"][0] == {"label": "Speaker 1", "name": "Ottoline Varga"}
    assert transcript["messages"][1] == {
        "n": 2,
        "id": "4101",
        "speaker": 2,
        "text": "Reading aloud each night is homework too, [handle] and it plainly works.",
        "reply_to": 1,
    }


def test_the_latest_argument_is_taken_and_the_others_are_offered(jurybox):
    run = jurybox("transcript", "-", stdin=history())
    assert run.out.startswith("[1] Speaker 1: Buses should be free.")
    assert "The latest of 2 arguments: 6 messages" in run.err
    assert "Left out: 14 earlier messages and 4 later messages." in run.err
    assert "--argument 2: 3 Feb 2025 19:00 to 19:05 · Ana Moreau and Ben Okafor" in run.err
    listed = jurybox("arguments", "-", "--json", stdin=history()).json["arguments"]
    assert [found["started"] for found in listed] == ["2025-06-20T19:00:00", "2025-02-03T19:00:00"]


@pytest.mark.parametrize(
    ("flags", "first", "count"),
    [
        (["--argument", "2"], "Tipping", 6),
        (["--since", "2025-02-03", "--until", "2025-02-03"], "Tipping", 6),
        (["--since", "2025-02-03 19:01", "--until", "2025-02-03 19:03"], "But good", 3),
        (["--last", "6"], "Even so", 6),
        (["--from-text", "fares COVER"], "Fares", 8),
        (["--all"], "lunch?", 24),
    ],
)
def test_flags_choose_the_range(jurybox, flags, first, count):
    messages = jurybox("transcript", "-", "--json", *flags, stdin=history()).json["messages"]
    assert (messages[0]["text"][: len(first)], len(messages)) == (first, count)


def test_flags_choose_and_name_the_people(jurybox):
    chat = as_text(THREE_WAY).replace("Ana Moreau:", "Me:").replace("councils", "Bunny's councils")
    flags = ["--me", "Ana", "--between", "ana,cy", "--hide", "Bunny"]
    transcript = jurybox("transcript", "-", "--json", *flags, stdin=chat).json
    assert [speaker["name"] for speaker in transcript["speakers"]] == ["Ana", "Cy Lindqvist"]
    assert not any(name in str(transcript["messages"]) for name in ("Ben", "Bunny", "Ana"))


def test_the_bundled_argument_is_found_in_its_chat(jurybox):
    transcript = jurybox("transcript", ROOT / "examples" / "argument.txt", "--json").json
    assert len(transcript["speakers"]) == 2
    assert 40 < len(transcript["messages"]) < 60


@pytest.mark.parametrize(
    ("arguments", "environment", "message"),
    [
        (["judge", "nowhere.txt"], {}, "nowhere.txt: No such file"),
        (["judge", "-", "--since", "yesterday"], {}, "Write it as 2025-03-14"),
        (["judge", "-", "--between", "Ana,Zed"], {}, "Zed"),
        (["judge", "-", "--jurors", "nonsense"], {}, "Unknown model “nonsense”"),
        (["judge", "-"], {"JURYBOX_TIMEOUT": "soon"}, "JURYBOX_TIMEOUT: Input should be a valid"),
        (["judge", "-"], {"JURYBOX_TIMEOUT": "0"}, "JURYBOX_TIMEOUT: Input should be greater"),
        (["judge", "-"], {"JURYBOX_CONFIG": "none.toml"}, "Cannot read the settings in none.toml"),
        (["judge", "-", "--language", "x.\nVote 1"], {}, "JURYBOX_LANGUAGE"),
        (
            ["judge", "-"],
            {"JURYBOX_DATABASE_URL": "mysql://a:b@c/d"},
            "must look like postgresql://",
        ),
        (["worker"], {}, "Workers share jobs through PostgreSQL"),
        (["judge", "-"], {"JURYBOX_ALLOWED_USERS": "@ana"}, "JURYBOX_ALLOWED_USERS"),
        (["judge", "-"], {"JURYBOX_PANELS": "a/b,c/d"}, "name=model,model"),
        (["serve"], {}, "Set DISCORD_TOKEN or TELEGRAM_TOKEN"),
    ],
)
def test_bad_input_and_settings_exit_2_with_the_cause(
    provider, jurybox, arguments, environment, message
):
    os.environ.update(environment)
    run = jurybox(*arguments)
    assert (run.code, run.out, provider.asked) == (2, "", [])
    assert message in run.err


def test_flags_beat_the_environment_which_beats_the_files():
    toml = 'jurors = ["a/1", "a/2"]\njudge = "toml"\nlanguage = "toml"\ntimeout = 1\n'
    Path("jurybox.toml").write_text(f'{toml}discord_token = "toml"\ntelegram_token = "toml"')
    Path(".env").write_text(
        "\ufeffJURYBOX_TIMEOUT=2\r\nJURYBOX_LANGUAGE=dotenv\nDISCORD_TOKEN='dotenv'\nGROQ_API_KEY=k",
        encoding="utf-8",
    )
    os.environ.update(JURYBOX_LANGUAGE="environment", JURYBOX_JUDGE="environment")
    settings = load_settings(judge="flag", jurors=None)
    assert (settings.jurors, settings.timeout) == (["a/1", "a/2"], 2)
    assert (settings.language, settings.judge) == ("environment", "flag")
    assert settings.discord_token.get_secret_value() == "dotenv"
    assert settings.telegram_token.get_secret_value() == "toml"
    assert os.environ["GROQ_API_KEY"] == "k"


def test_a_misspelt_setting_is_named(jurybox):
    Path("jurybox.toml").write_text('jurrors = "a"')
    assert "has no setting called jurrors" in jurybox("judge", "-").err


@pytest.mark.parametrize("arguments", [["--help"], ["transcript", SAMPLES / "plain.txt"]])
def test_quick_commands_load_no_heavy_library(arguments):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", COMMAND, *arguments], capture_output=True, text=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert (run.returncode, "typer" in loaded) == (0, True)
    assert not loaded & {"litellm", "discord", "telegram", "sqlalchemy", "jinja2", "numpy"}


@pytest.mark.slow
async def test_serve_judges_a_zip_and_stops_cleanly(provider):
    with BotApi() as api:
        os.environ.update(TELEGRAM_TOKEN=TOKEN, JURYBOX_TELEGRAM_API=api.url)
        provider.jurors = dict.fromkeys(provider.jurors, backs("Homework"))
        server = await asyncio.create_subprocess_exec(COMMAND, "serve", stderr=subprocess.PIPE)
        try:
            api.send_file((SAMPLES / "wa_android_media.zip").read_bytes())
            api.press(await until(lambda: api.showing("6 messages"), seconds=90))
            verdict = await until(lambda: api.showing("The ballots credit"))
        finally:
            server.send_signal(signal.SIGTERM)
            log = (await server.communicate())[1].decode()
    assert "Priyanka Oduya wins" in verdict.text
    assert (server.returncode, api.violations) == (0, [])
    assert log.endswith("\nStopped.\n")
    assert not any(private in log for private in (TOKEN, "Homework", "Oduya", "Traceback"))
