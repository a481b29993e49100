"""Who may use the database just now."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

WHOLE_DATABASE = 7_777_777
SERVER = "sevens server"  # as PostgreSQL lists its connections

_held: list[sqlite3.Connection] = []  # until the process ends


def become_the_server() -> None:
    if connection.vendor == "sqlite":
        _held.append(
            lock_sqlite(
                f"Another Sevens is already using {connection.settings_dict['NAME']}. "
                "Stop it, or give this one its own SEVENS_DATA_DIR."
            )
        )
    else:
        connection.settings_dict["OPTIONS"]["application_name"] = SERVER


def lock_sqlite(refusal: str) -> sqlite3.Connection:
    """SQLite's own lock works on every system, and ends with the process however that ends."""
    lock = sqlite3.connect(settings.DATA_DIR / "server.lock", timeout=0)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CommandError(refusal) from None
        raise
    return lock


@contextmanager
def in_turn() -> Iterator[None]:
    """Processes that migrate, copy or restore one PostgreSQL database take turns."""
    if connection.vendor == "sqlite":
        yield
        return
    import psycopg

    try:
        # Outside the pool, which would hide the reason behind a time-out.
        direct = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        raise CommandError(f"Cannot reach PostgreSQL at DATABASE_URL: {error}") from None
    with direct:
        direct.execute("SELECT pg_advisory_lock(%s)", [WHOLE_DATABASE])
        yield


@contextmanager
def no_server() -> Iterator[None]:
    """A server keeps tables in memory, so the database must not change under it."""
    refusal = "Sevens is running. Stop it first."
    on_sqlite = connection.vendor == "sqlite"
    with in_turn(), closing(lock_sqlite(refusal)) if on_sqlite else nullcontext():
        if not on_sqlite and _postgresql_is_served():
            raise CommandError(refusal)
        yield


def _postgresql_is_served() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name = %s",
            [SERVER],
        )
        return cursor.fetchone() is not None
