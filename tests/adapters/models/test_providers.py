"""Providers with protocols of their own, each against a loopback server that speaks it."""

import json
import os

import pytest
from aiohttp import web

from adapters.models.client import LiteLLMModels
from bot.jury.ballot import ballot_question
from bot.llm.models import Cause
from tests.chats import BUSES, as_argument
from tests.fakes.loopback import Loopback
from tests.fakes.provider import ballot

BALLOT = json.dumps(ballot("Speaker 2"))
QUESTION = ballot_question(as_argument().transcript, 0, None)


class Answering(Loopback):
    def __init__(self, reply):
        self.reply, self.bodies = reply, []

    def routes(self):
        return [web.post("/{path:.*}", self._answer)]

    async def _answer(self, request):
        self.bodies.append(await request.json())
        return web.json_response(self.reply)


async def ask(model, question=QUESTION):
    models = LiteLLMModels(timeout=30, max_tokens=10**5)
    try:
        return await models.ask(model, question)
    finally:
        await models.close()


async def test_anthropic():
    thinking = {"type": "thinking", "thinking": "Hm.", "signature": "x"}
    reply = {"id": "m", "type": "message", "role": "assistant", "model": "claude-haiku-5-5"} | {
        "content": [thinking, {"type": "text", "text": BALLOT}],
        "stop_reason": "end_turn",
        "usage": {"input_tokens": 1000, "output_tokens": 100},
    }
    with Answering(reply) as server:
        os.environ.update(ANTHROPIC_API_BASE=server.url, ANTHROPIC_API_KEY="not-a-real-key")
        answer = await ask("anthropic/claude-haiku-5-5")
    assert answer.result.winner == 2
    assert answer.usage.cost_usd == pytest.approx(0.00015)
    assert '"json_schema"' in json.dumps(server.bodies[0])
    assert "temperature" not in server.bodies[0]


@pytest.mark.parametrize(
    ("model", "reported", "cost"),
    [
        ("x/new", {"cost": 0.002}, 0.002),
        ("x/new", {}, None),
        ("openai/gpt-6-luna", {}, pytest.approx((9 * 0.10 + 1 * 0.50) / 1e6)),
    ],
)
async def test_openrouters_cost_is_its_own_or_the_makers_and_never_a_false_zero(
    model, reported, cost
):
    choice = {"index": 0, "finish_reason": "stop", "message": {"content": BALLOT}}
    usage = {"prompt_tokens": 9, "completion_tokens": 1, "total_tokens": 10} | reported
    with Answering({"id": "m", "model": model, "choices": [choice], "usage": usage}) as server:
        os.environ.update(OPENROUTER_API_BASE=server.url, OPENROUTER_API_KEY="not-a-real-key")
        answer = await ask(f"openrouter/{model}")
    assert (answer.result.winner, answer.usage.cost_usd) == (2, cost)
    assert server.bodies[0]["response_format"]["type"] == "json_schema"


async def test_ollama_is_given_a_context_that_holds_the_whole_transcript():
    reply = {"model": "qwen3", "done": True, "message": {"role": "assistant", "content": BALLOT}}
    long = ballot_question(as_argument(BUSES * 100).transcript, 0, None)
    with Answering(reply | {"prompt_eval_count": 9, "eval_count": 1}) as server:
        os.environ["OLLAMA_API_BASE"] = server.url
        answer = await ask("ollama_chat/qwen3", long)
    assert (answer.result.winner, answer.usage.cost_usd) == (2, 0)
    (chat,) = [body for body in server.bodies if "messages" in body]
    assert chat["options"]["num_ctx"] > len(long.data) / 3


@pytest.mark.parametrize("provider_name", ["anthropic", "gemini"])
async def test_a_missing_key_is_named_without_a_request(provider_name):
    with Answering({}) as server:
        os.environ[f"{provider_name.upper()}_API_BASE"] = server.url
        answer = await ask(f"{provider_name}/some-model")
    assert (answer.result.cause, server.bodies) == (Cause.BAD_KEY, [])
