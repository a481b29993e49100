"""Before serving: load the settings, reach the services, migrate. A failure is one line."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection

from sevens_site.backups import arriving, copies, locks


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


def become_the_server() -> None:
    with _in_one_line():
        locks.become_the_server()


def migrate(*, loading: bool = False) -> None:
    """With `loading`, the caller is about to fill an empty database itself."""
    with _in_one_line(), locks.in_turn():
        if not loading:
            arriving.carry_sqlite_over()
            arriving.refuse_an_empty_site()
        arriving.copy_before_migrating()
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()


def copy_before_migrating() -> None:
    with _in_one_line(), locks.in_turn():
        arriving.copy_before_migrating()


def reach_redis() -> None:
    if settings.REDIS_URL:
        import redis

        try:
            with redis.from_url(settings.REDIS_URL, socket_timeout=3) as client:
                client.ping()
        except (redis.RedisError, ValueError, TypeError) as error:
            _fail("Cannot reach Redis at REDIS_URL", error)


@contextmanager
def _in_one_line() -> Iterator[None]:
    try:
        yield
    except CommandError as error:
        sys.exit(" ".join(str(error).split()))
    except copies.FAILURES as error:
        _fail("Cannot use the database", error)


def _fail(what: str, error: Exception) -> NoReturn:
    sys.exit(f"{what}: {' '.join(str(error).split())}")
