"""Updates posted to the bot's own server on loopback, in place of polling."""

import json
import socket

import aiohttp
import pytest

from bot.errors import SettingsError
from tests.adapters.telegram.driving import ask, running
from tests.fakes.loopback import until

HEADER = "X-Telegram-Bot-Api-Secret-Token"


@pytest.fixture
def flags():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # The address is only registered with the loopback Bot API; nothing connects to it.
    return {"telegram_webhook": "https://bot.invalid/hook", "telegram_webhook_port": port}


@pytest.mark.parametrize("given", [None, "a-made-up-secret"])
async def test_only_posts_with_the_secret_are_heard(api, shared, flags, given):
    url = f"http://127.0.0.1:{flags['telegram_webhook_port']}/hook"

    async def post(secret, sender=7, body=None):
        update = json.dumps({"update_id": 1, "message": api.compose("/start", sender=sender)})
        headers = {} if secret is None else {HEADER: secret}
        async with aiohttp.request("POST", url, data=body or update, headers=headers) as response:
            return response.status

    async with running(api, shared, telegram_webhook_secret=given, **flags) as status:
        secret = api.webhook["secret_token"]
        assert secret == given if given else len(secret) >= 32
        assert [await post(wrong, sender=8) for wrong in (None, "", "wrong", "é")] == [403] * 4
        assert [await post(secret, body=junk) for junk in ("{", "[1]", "{}")] == [400] * 3
        assert await post(secret) == 200
        await until(lambda: api.showing("I settle arguments"))
        assert status.is_up()
    assert (len(api.sent), api.polling) == (1, False)

    async with running(api, shared):
        assert "I settle arguments" in (await ask(api, "/start")).text


async def test_a_refused_address_or_a_taken_port_names_its_setting(api, shared, flags):
    with pytest.raises(SettingsError, match="must be a public https address"):
        async with running(api, shared, **flags | {"telegram_webhook": "http://bot.invalid"}):
            pass
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags["telegram_webhook_port"] = taken.getsockname()[1]
        with pytest.raises(SettingsError, match="JURYBOX_TELEGRAM_WEBHOOK_PORT"):
            async with running(api, shared, **flags):
                pass
