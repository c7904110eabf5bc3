"""Starts and kills real `jurybox` processes, and keeps what they log."""

import subprocess
import sys
import tempfile
from pathlib import Path

COMMAND = Path(sys.executable).with_name("jurybox")


class Processes:
    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"
        self._started, self._last_words = [], None
        return self

    def __exit__(self, *_):
        for process in self._started:
            self.kill(process)
        self._last_words = self.log
        self._folder.cleanup()

    @property
    def log(self):
        return self._log.read_text() if self._last_words is None else self._last_words

    def start(self, *arguments, env=None, command=(COMMAND,)):
        with self._log.open("a") as log:
            process = subprocess.Popen(
                [*command, *arguments], stderr=log, env=env, cwd=self._folder.name
            )
        self._started.append(process)
        return process

    def kill(self, process):
        process.kill()
        process.wait()
