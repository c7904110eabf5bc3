import os

import pytest

from tests.chats import BEN
from tests.fakes.provider import backs
from tests.office.group import Group


@pytest.fixture
def provider(provider):
    """Ana wins 2 to 1, and an appeal jury would back Ben."""
    provider.jurors |= dict.fromkeys(["three", "four", "five"], backs(BEN))
    os.environ["JURYBOX_APPEAL_JURORS"] = "openai/four,openai/five"
    return provider


@pytest.fixture
async def group(shared):
    async with Group(shared) as group:
        yield group
