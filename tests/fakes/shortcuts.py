"""Fixtures for commands that make hundreds of calls, most of whose time is litellm's."""

import functools
import inspect
import json
import multiprocessing
import os
import sys
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from aiohttp import web

from adapters.cli.main import run
from tests.fakes.provider import Asked, Reply

TOKENS = SimpleNamespace(prompt_tokens=1000, completion_tokens=100)


@pytest.fixture
def wire(provider):
    """A test that asks for this has every call go through litellm and HTTP."""


@pytest.fixture(autouse=True)
def shortcuts(request, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    if "provider" in request.fixturenames and "wire" not in request.fixturenames:
        from adapters.models.library import litellm

        monkeypatch.setattr("adapters.models.seating.warm_up", AsyncMock())
        answer = functools.partial(
            _answer, request.getfixturevalue("provider"), litellm.acompletion
        )
        monkeypatch.setattr(litellm, "acompletion", answer)


@contextmanager
def running_until_killed(*arguments):
    """The command in a process of its own. A fork has litellm loaded already. Needs `wire`."""
    import adapters.models.library  # noqa: F401

    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    process = context.Process(target=_run, args=(arguments,))
    process.start()
    try:
        yield
    finally:
        process.kill()
        process.join()


def _run(arguments):
    sys.argv = ["jurybox", *map(str, arguments)]
    run()


async def _answer(provider, over_the_wire, **body):
    """Follows the provider's scripts in memory. An HTTP error is still litellm's to read."""
    asked = Asked(body | {"model": body["model"].removeprefix("openai/")}, 0)
    provider.asked.append(asked)
    script = (
        provider.jurors[asked.model] if asked.kind == "ballot" else provider.scripts[asked.kind]
    )
    reply = script(asked)
    if inspect.isawaitable(reply):
        reply = await reply
    if isinstance(reply, web.Response):
        provider.asked.remove(asked)
        return await over_the_wire(**body)
    message = reply if isinstance(reply, Reply) else Reply(json.dumps(reply))
    return SimpleNamespace(
        choices=[SimpleNamespace(message=message, finish_reason=message.finish_reason)],
        usage=TOKENS,
        _hidden_params={},
    )
