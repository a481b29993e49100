"""Throwaway PostgreSQL and Redis servers on private loopback ports."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def postgres_programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


class Postgres:
    def __init__(self):
        self.port, self.databases = free_port(), 0
        self.folder = Path(tempfile.mkdtemp(prefix="sevens-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "sevens", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "-w", "-l", self.folder / "log", "-o", options, "start")
        return self

    def stop(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "-w", "-m", "fast", "stop")

    def url(self, name="postgres"):
        return f"postgresql://sevens@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        self.databases += 1
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE sevens{self.databases}")
        return self.url(f"sevens{self.databases}")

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

    __enter__ = start

    def __exit__(self, *error):
        self.stop()
