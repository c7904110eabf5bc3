"""The real local/tiny on llama.cpp. The first run downloads it (270 MB)."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from adapters.models.client import LiteLLMModels
from adapters.models.embedded.download import fetch
from adapters.models.embedded.server import EmbeddedModel
from adapters.models.embedded.specs import TINY
from adapters.models.library import litellm
from bot.jury.ballot import ballot_question
from bot.llm.models import Cause
from tests.chats import as_argument, as_text

pytestmark = pytest.mark.slow


def test_the_installed_command_judges_with_it_and_warns():
    command = Path(sys.executable).with_name("jurybox")
    run = subprocess.run(
        [command, "judge", "-", "--json", "--jurors", "local/tiny"],
        input=as_text(),
        capture_output=True,
        encoding="utf-8",
    )
    verdict = json.loads(run.stdout)
    (juror,) = verdict["jurors"]
    assert run.returncode == 0
    assert (juror["failure"], len(juror["ballots"])) == (None, 2)
    assert "cannot judge" in verdict["warnings"][0]
    assert verdict["explanation"] == "A toy model cannot give reasons."
    assert verdict["usage"]["cost_usd"] == 0
    assert "roughly" in run.stderr
    assert "Warning" not in run.stderr
    assert len(run.stderr.splitlines()) < 15, "llama.cpp's log is showing"


async def test_the_converted_weights_still_know_things():
    """Schema-constrained output would hide a conversion that had scrambled them."""
    model = EmbeddedModel(TINY, fetch(TINY, print))
    question = [{"role": "user", "content": "What is the capital of France?"}]
    try:
        async with model.turn(512) as route:
            reply = await litellm.acompletion(
                messages=question, temperature=0, max_tokens=12, **route
            )
    finally:
        await model.stop()
        await litellm.close_litellm_async_clients()
    assert "Paris" in reply.choices[0].message.content


async def test_a_damaged_file_fails_the_juror_and_is_named(tmp_path):
    damaged = tmp_path / "damaged.gguf"
    damaged.write_bytes(b"not a model")
    embedded = {TINY.name: EmbeddedModel(TINY, damaged)}
    models = LiteLLMModels(timeout=None, max_tokens=10**5, embedded=embedded)
    answer = await models.ask(TINY.name, ballot_question(as_argument().transcript, 0, None))
    assert answer.result.cause is Cause.UNREACHABLE
    assert "damaged.gguf" in answer.result.detail
