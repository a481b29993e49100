"""What a database holds, be it the live one or a copy."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader

# A site that nobody has used has rows in these too.
BOOKKEEPING = {
    "auth_permission",
    "django_content_type",
    "django_migrations",
    "django_session",
    "games_chore",
}


def live() -> Database:
    return connections[DEFAULT_DB_ALIAS]


@contextmanager
def opened(file: Path) -> Iterator[Database]:
    """A SQLite file, under an alias that querysets can use."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}
    alias = str(file)
    complete = connections.configure_settings({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]
    connections[alias] = DatabaseWrapper(complete, alias)
    try:
        with closing(connections[alias]) as database:
            yield database
    finally:
        del connections[alias]


def tables(database: Database) -> list[str]:
    """Only Sevens' own, since an extension of PostgreSQL may have tables too."""
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [name for name in database.introspection.table_names() if name.startswith(ours)]


def has_data(database: Database) -> bool:
    with database.cursor() as cursor:
        for table in set(tables(database)) - BOOKKEEPING:
            cursor.execute(f'SELECT 1 FROM "{table}" LIMIT 1')
            if cursor.fetchone():
                return True
    return False


def is_newer(database: Database) -> bool:
    """Whether a later version of Sevens has migrated it."""
    loader = MigrationLoader(database)
    unknown = loader.applied_migrations.keys() - loader.graph.nodes.keys()
    return any(app in loader.migrated_apps for app, _ in unknown)
