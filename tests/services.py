"""Throwaway PostgreSQL and Redis servers on private loopback ports."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def postgres_programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


def new_database(url):
    """The address of an empty database on the same server."""
    name = f"sevens_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


class Postgres:
    def __init__(self, fsync=True):
        self.port, self.fsync = free_port(), fsync
        self.folder = Path(tempfile.mkdtemp(prefix="sevens-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "sevens", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={self.fsync}"
        self._run("pg_ctl", "-w", "-l", self.folder / "log", "-o", options, "start")
        return self

    def stop(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "-w", "-m", "fast", "stop")

    @property
    def pid(self):
        return int((self.folder / "data" / "postmaster.pid").read_text().split()[0])

    def url(self, name="postgres"):
        return f"postgresql://sevens@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        return new_database(self.url())

    def _run(self, program, *args):
        command = [postgres_programs() / program, "-D", self.folder / "data", *args]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)

    __enter__ = start

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        for _ in range(200):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.05)
        raise RuntimeError("Redis did not start")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def subscribers(self, channel):
        with redis.from_url(self.url) as client:
            return client.pubsub_numsub(channel)[0][1]

    __enter__ = start

    def __exit__(self, *error):
        self.stop()
