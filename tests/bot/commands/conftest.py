import os

import pytest

from tests.bot.commands.debating import Room, script
from tests.chats import BEN
from tests.fakes.provider import backs


@pytest.fixture
def provider(provider):
    """Ana wins 2 to 1, and an appeal jury would back Ben."""
    provider.jurors |= dict.fromkeys(["three", "four", "five"], backs(BEN))
    os.environ["JURYBOX_APPEAL_JURORS"] = "openai/one,openai/four,openai/five"
    os.environ["JURYBOX_PANELS"] = "lenient=openai/four,openai/five"
    return provider


@pytest.fixture
def room(group, provider):
    script(provider)
    return Room(group)
