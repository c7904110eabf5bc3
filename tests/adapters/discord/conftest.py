import asyncio

import pytest

from adapters.discord.channel import DiscordChannel
from adapters.discord.client import JuryClient
from tests.adapters.discord.server import Server


@pytest.fixture
async def outside_the_bot():
    """Moves calls out of simcord's sight: it would wait for their HTTP client's idle timers."""
    calls = asyncio.Queue()

    async def start_calls():
        while True:
            call, started = await calls.get()
            started.set_result(asyncio.create_task(call))

    def detach(function):
        async def detached(*args, **kwargs):
            started = asyncio.get_running_loop().create_future()
            calls.put_nowait((function(*args, **kwargs), started))
            return await (await started)

        return detached

    starter = asyncio.create_task(start_calls())
    yield detach
    starter.cancel()


@pytest.fixture
async def simcord_bot(shared, outside_the_bot, monkeypatch, request):
    monkeypatch.setattr(shared.models, "ask", outside_the_bot(shared.models.ask))
    if shared.transcriber:
        monkeypatch.setattr(
            shared.transcriber, "transcribe", outside_the_bot(shared.transcriber.transcribe)
        )
    monkeypatch.setattr("bot.chat.live_message._SETTLE_SECONDS", 0)
    monkeypatch.setattr("adapters.discord.replies.PATIENCE_SECONDS", None)
    monkeypatch.setattr(DiscordChannel, "pause", lambda *_: 0)
    request.applymarker(pytest.mark.simcord(settle_timeout=10))
    return JuryClient(shared, shards=1)


@pytest.fixture
async def server(simcord_env, shared):
    return Server(simcord_env, shared)


@pytest.fixture
async def thread(server):
    thread, _ = await server.start_thread()
    await server.argue(thread)
    return thread
