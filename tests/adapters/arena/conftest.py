from tests.bot.arena.conftest import debate, play, provider  # noqa: F401
from tests.fakes.shortcuts import shortcuts, wire  # noqa: F401
