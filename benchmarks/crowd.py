"""Invented people who each send the Telegram bot an export of their own and press Judge."""

import asyncio
import time

from benchmarks.verdict import environment, export
from tests.fakes.bot_api import TOKEN
from tests.fakes.loopback import until

EXPLAINED = "The ballots credit"


def bot_settings(provider, api, home: str, **more: str) -> dict[str, str]:
    telegram = {"TELEGRAM_TOKEN": TOKEN, "JURYBOX_TELEGRAM_API": api.url}
    return environment(provider, home, JURYBOX_DAILY_USD="1000", **telegram, **more)


async def _seen(api, words: str, person: int, seconds: float):
    deadline = time.monotonic() + seconds
    while not (message := api.showing(words, person)) and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return message


async def ask(api, person: int, *, think: float = 0, seconds: float = 300) -> tuple[float, float]:
    """When Judge was pressed, and when the explained verdict arrived: infinity if it did not."""
    # No two exports are the same, so that no verdict can reuse another's ballots.
    api.send_file(export().replace("point 2.", f"point 2, says chat {person}."), sender=person)
    summary = await _seen(api, "190 messages", person, seconds)
    assert summary, f"chat {person} got no summary"
    await asyncio.sleep(think)
    pressed = time.monotonic()
    api.press(summary)
    verdict = await _seen(api, EXPLAINED, person, seconds)
    return pressed, verdict.changed_at if verdict else float("inf")


def verdicts_in_each_chat(api, people) -> list[int]:
    posted = [message.chat for message in api.sent.values() if "wins" in message.text]
    return [posted.count(person) for person in people]


async def ready(processes, times: int = 1) -> None:
    def is_ready() -> bool:
        assert "Traceback" not in processes.log, processes.log
        return processes.log.count("Telegram: ") >= times

    await until(is_ready, seconds=120)
