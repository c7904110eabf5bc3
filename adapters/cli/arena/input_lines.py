"""Reads standard input a line at a time, without blocking the loop or Ctrl+C."""

import asyncio
import codecs
import io
import os
import sys
import threading
from concurrent.futures import Future

from bot.text import visible


class Lines:
    def __init__(self) -> None:
        self.interactive = sys.stdin is not None and sys.stdin.isatty()
        encoding = sys.stdin.encoding if self.interactive else "utf-8"
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        self._pending = ""

    async def read(self, prompt: str) -> str | None:
        """Return the next line, or None at the end. Only a terminal is shown the prompt."""
        if self.interactive:
            print(visible(prompt), end="", file=sys.stderr, flush=True)
        while "\n" not in self._pending and (data := await _next_bytes()):
            self._pending += self._decoder.decode(data)
        if not self._pending:
            return None
        line, _, self._pending = self._pending.partition("\n")
        return visible(line).strip()


async def _next_bytes() -> bytes:
    """Read in a daemon thread, since the loop's own threads would hold up an exit."""
    arrived: Future[bytes] = Future()
    arrived.set_running_or_notify_cancel()
    threading.Thread(target=lambda: arrived.set_result(_read()), daemon=True).start()
    return await asyncio.wrap_future(arrived)


def _read() -> bytes:
    try:
        # Not through the buffer, whose lock this thread could be holding at exit.
        return os.read(sys.stdin.fileno(), 2**16) if sys.stdin else b""
    except io.UnsupportedOperation:
        return sys.stdin.buffer.readline()
    except OSError:
        return b""
