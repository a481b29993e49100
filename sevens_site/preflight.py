"""Before serving: load the settings, reach the services, migrate. A failure is one line."""

import os
import sqlite3
import sys
from typing import NoReturn

import django
from django import db
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection

MIGRATION_LOCK = 7_777_777

_held: list[sqlite3.Connection] = []  # until the process ends


def load_settings() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sevens_site.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OSError as error:
        _fail("Cannot open Sevens’ data", error)


def name_database(*, must_exist: bool) -> None:
    """On stderr, since a command's output may be data."""
    name = connection.settings_dict["NAME"]
    if connection.vendor != "sqlite":
        host = connection.settings_dict["HOST"] or "this computer"
        print(f"Using the PostgreSQL database {name} on {host}", file=sys.stderr)
    elif name.exists():
        print(f"Using the database {name}", file=sys.stderr)
    elif must_exist:
        sys.exit(f"There is no database in {name.parent}. Check SEVENS_DATA_DIR.")
    else:
        print(f"Making a new database, {name}", file=sys.stderr)


def warn_of_other_server() -> None:
    if connection.vendor != "sqlite":
        return
    try:
        # SQLite's own lock works on every system, and ends with the process however that ends.
        _held.append(sqlite3.connect(settings.DATA_DIR / "server.lock", timeout=0))
        _held[-1].execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            print(
                f"Warning: another Sevens is already serving {connection.settings_dict['NAME']}. "
                "Tables will lag and stall. Stop one, or give both PostgreSQL and Redis.",
                file=sys.stderr,
            )


def migrate() -> None:
    try:
        if connection.vendor == "postgresql":
            _migrate_postgresql()
        else:
            call_command("migrate", interactive=False, verbosity=0)
    except db.Error as error:
        _fail("Cannot use the database", error)
    connection.close()


def reach_redis() -> None:
    if settings.REDIS_URL:
        import redis

        try:
            with redis.from_url(settings.REDIS_URL, socket_timeout=3) as client:
                client.ping()
        except (redis.RedisError, ValueError, TypeError) as error:
            _fail("Cannot reach Redis at REDIS_URL", error)


def _migrate_postgresql() -> None:
    import psycopg

    try:
        # Outside the pool, which would hide the reason behind a time-out.
        direct = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        _fail("Cannot reach PostgreSQL at DATABASE_URL", error)
    with direct:
        # Servers that start together take turns.
        direct.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        call_command("migrate", interactive=False, verbosity=0)


def _fail(what: str, error: Exception) -> NoReturn:
    sys.exit(f"{what}: {' '.join(str(error).split())}")
