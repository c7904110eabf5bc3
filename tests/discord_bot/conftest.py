import pytest

from adapters.discord.channel import DiscordChannel
from adapters.discord.client import JuryClient
from bot.jury.ballot import ballot_question
from tests.chats import as_argument
from tests.discord_bot.server import Server


@pytest.fixture
async def simcord_bot(shared, provider, monkeypatch, request):
    # simcord waits for every task and timer that the bot starts. The first model call starts
    # litellm's idle ones, so it is made out here; and short timers would stall simcord's clock.
    question = ballot_question(as_argument().transcript, 0, None)
    await shared.court.models.ask("openai/one", question)
    provider.asked.clear()
    monkeypatch.setattr("bot.cases.updater._SETTLE_SECONDS", 0)
    monkeypatch.setattr("adapters.discord.replies._PATIENCE_SECONDS", None)
    monkeypatch.setattr(DiscordChannel, "pause", lambda *_: 0)
    request.applymarker(pytest.mark.simcord(settle_timeout=14))
    return JuryClient(shared)


@pytest.fixture
async def server(simcord_env, shared):
    return Server(simcord_env, shared)


@pytest.fixture
async def thread(server):
    thread, _ = await server.start_thread()
    await server.argue(thread)
    return thread
