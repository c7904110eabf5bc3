"""A new platform is one plugin and one row: the settings, `init`, `doctor` and `serve` follow."""

import asyncio
import contextlib
import os
from dataclasses import replace
from pathlib import Path

import pytest
from pydantic import Field, SecretStr

from adapters.config import load_settings
from adapters.platforms import PLATFORMS
from adapters.plugin import CheckResult, Credential, Level, PlatformPlugin
from adapters.settings import Settings
from adapters.sources import load_excerpt
from bot import app
from bot.chat.place import Caller, Destination, Place
from bot.chat.platform import Platform
from bot.commands.context import Context
from bot.commands.debate.messages import KeptHistory
from bot.commands.judge import preview
from bot.errors import SettingsError
from bot.transcript.selection.selection import Selection
from tests.chats import as_text
from tests.fakes.group import text_of

TOKEN = "pigeon-secret-1234"
DEE = Caller(Place("pigeon", "LOFT", "LOFT", "LOFT"), "UDEE", "Dee")


class PigeonSettings(Settings):
    pigeon_loft: str = "nowhere"
    pigeon_token: SecretStr | None = Field(default=None, validation_alias="pigeon_token")


class Pigeon:
    """An invented platform whose ids are words. One person asks for one verdict, and it stops."""

    def __init__(self):
        self.shown = {}

    def pause(self, destination):
        return 0

    async def show(self, destination, view):
        destination = replace(destination, message=destination.message or "first")
        self.shown[destination.message] = view
        return destination

    @contextlib.asynccontextmanager
    async def load(self, source, selection):
        yield load_excerpt(as_text().encode(), selection, with_voice_notes=False)

    async def release(self, source):
        pass

    async def check(self, settings):
        token = settings.pigeon_token.get_secret_value()
        return [CheckResult(Level.OK, "Pigeon", f"{token} opens {settings.pigeon_loft}.")]

    async def run(self, settings, launch):
        history = KeptHistory(launch.shared.stores.contests)
        context = Context(launch.shared, Platform("pigeon", self, self, history, "", lambda _: ()))
        await app.start_jobs(context, gateway=launch.gateway)
        try:
            offer = preview.new_offer(DEE, Destination("pigeon", "LOFT"), {}, Selection())
            await preview.judge_now(context, DEE, offer)
            async with asyncio.timeout(60):
                while await context.stores.jobs.ids("pigeon"):  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
        finally:
            await context.jobs.stop()
        raise SettingsError("The pigeon has landed.")


@pytest.fixture
def pigeon():
    pigeon = Pigeon()
    token = Credential("PIGEON_TOKEN", "Pigeon token", "Ask the pigeon.")
    row = PlatformPlugin("pigeon", PigeonSettings, token, pigeon.run, pigeon.check, "[A-Z]+")
    PLATFORMS.append(row)
    yield pigeon
    PLATFORMS.remove(row)


def test_the_allow_lists_take_only_the_ids_of_a_listed_platform(request):
    os.environ["JURYBOX_ALLOWED_USERS"] = "-7, UDEE"
    with pytest.raises(SettingsError, match="JURYBOX_ALLOWED_USERS"):
        load_settings()
    request.getfixturevalue("pigeon")
    assert load_settings().rules.allowed_users == ("-7", "UDEE")


@pytest.mark.parametrize("command", ["init", "serve"])
def test_a_missing_token_is_asked_for_by_name(pigeon, jurybox, command):
    assert "PIGEON_TOKEN" in jurybox(command).err


def test_init_saves_its_token(pigeon, jurybox):
    os.environ["PIGEON_TOKEN"] = TOKEN
    assert "runs the bot" in jurybox("init").out
    assert Path(".env").read_text() == f"PIGEON_TOKEN={TOKEN}\n"


def test_doctor_runs_its_check_with_its_settings_and_hides_its_token(pigeon, jurybox, provider):
    Path("jurybox.toml").write_text(f'pigeon_token = "{TOKEN}"\npigeon_loft = "the attic"')
    assert "Pigeon: [secret] opens the attic." in jurybox("doctor").out


def test_serve_runs_it_and_it_delivers_a_verdict(pigeon, jurybox, provider):
    os.environ.update(PIGEON_TOKEN=TOKEN, JURYBOX_ALLOWED_CHATS="LOFT")
    assert "The pigeon has landed." in jurybox("serve").err
    assert text_of(pigeon.shown["first"]).startswith("Ana Moreau wins")
    assert "Pigeon LOFT" in jurybox("history").out
