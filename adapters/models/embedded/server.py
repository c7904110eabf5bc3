"""Runs an embedded model in a child process, where its log and its crashes stay."""

import asyncio
import contextlib
import json
import secrets
import sys
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from adapters.models.embedded.specs import Spec, threads
from bot.text import one_line


class ServerStartError(Exception):
    pass


class EmbeddedModel:
    def __init__(self, spec: Spec, path: Path) -> None:
        self.spec = spec
        self._path = path
        self._slot = asyncio.Lock()
        self._process: asyncio.subprocess.Process | None = None
        self._context = 0
        self._route: dict[str, Any] = {}

    @contextlib.asynccontextmanager
    async def turn(self, context: int) -> AsyncIterator[dict[str, Any]]:
        """Wait for the one slot, with at least `context` tokens, and yield litellm's route."""
        context = min(context, self.spec.context)
        async with self._slot:
            alive = self._process is not None and self._process.returncode is None
            if not alive or context > self._context:
                await self.stop()
                await self._start(context)
            yield self._route

    async def stop(self) -> None:
        process, self._process, self._context = self._process, None, 0
        if process is not None:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.communicate(b"")

    async def _start(self, context: int) -> None:
        key = secrets.token_urlsafe()
        order = {"path": str(self._path), "context": context, "threads": threads(), "key": key}
        order["compact_context"] = self.spec.compact_context
        with tempfile.TemporaryFile() as log:
            # -P keeps a folder called `adapters` in the working directory from being imported.
            process = self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", f"{__package__}.process"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
            )
            assert process.stdin is not None
            assert process.stdout is not None
            process.stdin.write(json.dumps(order).encode() + b"\n")
            address = (await process.stdout.readline()).decode().strip()
            if not address:
                await self.stop()
                log.seek(0)
                last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise ServerStartError(
                    f"llama.cpp could not load {self._path}: {one_line(last_words, 200)}"
                )
        self._context = context
        self._route = {
            "model": f"openai/{self.spec.name}",
            "api_base": f"{address}/v1",
            "api_key": key,
            "extra_body": {"chat_template_kwargs": {"enable_thinking": False}},
        }
