"""A real PostgreSQL of the tests' own, on loopback."""

import glob
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

SKIPPED = "PostgreSQL was not tested: install it (Debian: apt-get install postgresql)"


def programs():
    """Debian keeps the server's programs off the PATH."""
    path = os.pathsep.join([os.environ["PATH"], *sorted(glob.glob("/usr/lib/postgresql/*/bin"))])  # noqa: PTH207
    initdb = shutil.which("initdb", path=path)
    return initdb and Path(initdb).parent


class Postgres:
    def __init__(self, *, durable=False):
        self._programs = programs()
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        self._numbers = itertools.count()
        self._fsync = "on" if durable else "off"

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="jurybox-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._run("initdb", "--username=jurybox", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        # Not UTC, so that a time that has lost its zone shows.
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync={self._fsync} -c timezone=Asia/Tokyo"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self):
        name, server = f"test{next(self._numbers)}", f"postgresql://jurybox@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        subprocess.run(
            [self._programs / program, *arguments],
            env={"PGDATA": str(self._folder / "data"), "LC_ALL": "C"},
            cwd=self._folder,
            user=self._user,
            check=True,
            stdout=subprocess.DEVNULL,
        )
