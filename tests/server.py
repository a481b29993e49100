"""The real server, as a child process on a free loopback port."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import textwrap
import time
from contextlib import closing
from pathlib import Path

import psycopg

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-c", "from sevens_site.command import main; main()"]
# It starts seconds sooner, and loads Hard only if a game needs it.
WITHOUT_HARD = [*COMMAND[:2], f"from rules_engine import ai; ai.warm_up = int; {COMMAND[2]}"]


class Server:
    def __init__(self, folder, command=COMMAND, cwd=ROOT, **env):
        self.command, self.cwd = command, cwd
        self.log = folder / f"server-{id(self)}.log"
        self.port = 0
        self.process = self.helper = self.helper_env = None
        self.env = {
            **{name: value for name, value in os.environ.items() if name not in NOT_INHERITED},
            "SEVENS_DATA_DIR": str(folder / "data"),
            "SEVENS_CPU_DELAY": "0",
            **env,
        }

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self, **env):
        """A restart keeps the port and the data."""
        self.env.update(env)
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                env=self.env,
                cwd=self.cwd,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 120
        while not (ready := re.search(r"ready at http://127\.0\.0\.1:(\d+)/", self.output())):
            assert self.process.poll() is None, self.output()
            assert time.monotonic() < deadline, self.output()
            time.sleep(0.05)
        self.port = int(ready[1])
        return self

    def stop(self):
        """As abruptly as a crash."""
        self.stop_helper()
        if self.process:
            self.process.kill()
            self.process.wait()

    def output(self):
        return self.log.read_text()

    def manage(self, *args, **env):
        """Run the command to its end, with this server's settings."""
        return subprocess.run(
            [*self.command, *args],
            env=self.env | env,
            cwd=self.cwd,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def sql(self, query):
        """Much quicker than `run`, which has to load Django."""
        if url := self.env.get("DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True)
        else:
            file = Path(self.env["SEVENS_DATA_DIR"], "sevens.sqlite3")
            connection = sqlite3.connect(file, timeout=30, isolation_level=None)
        with closing(connection):
            cursor = connection.execute(query)
            return cursor.fetchall() if cursor.description else None

    def run(self, code):
        """Run Python against this server's database, and return what it prints.

        One process serves every call until the server stops, since Django takes seconds to load.
        """
        if self.helper is None or self.helper_env != self.env:
            self.stop_helper()
            self.helper_env = dict(self.env)
            self.helper = subprocess.Popen(
                [sys.executable, "-m", "tests.helper"],
                env={**self.env, "DJANGO_SETTINGS_MODULE": "sevens_site.settings"},
                cwd=ROOT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
        print(json.dumps(textwrap.dedent(code)), file=self.helper.stdin, flush=True)
        printed, error = json.loads(self.helper.stdout.readline())
        assert not error, error
        return printed.strip()

    def stop_helper(self):
        if self.helper:
            self.helper.kill()
            self.helper.communicate()
            self.helper = None

    __enter__ = start

    def __exit__(self, *error):
        self.stop()


def eventually(condition, timeout=60):
    deadline = time.monotonic() + timeout
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


NOT_INHERITED = {"DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL"}
