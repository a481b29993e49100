"""Before a start or an upgrade: no data is left behind, and none is changed without a copy."""

import sys
from contextlib import closing, suppress
from pathlib import Path

from django import db
from django.conf import settings
from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor

from sevens_site.backups import copies, databases, locks, restoring

# Columns that every release has, and whose newest value shows that a database was moved already.
LANDMARKS = {"games_game": "replay_key", "accounts_user": "username"}


def carry_sqlite_over() -> None:
    """At the first start on PostgreSQL."""
    live, file = databases.live(), settings.DATA_DIR / "sevens.sqlite3"
    if live.vendor == "sqlite" or not file.exists():
        return
    with closing(locks.lock_sqlite(f"Another Sevens is still using {file}. Stop it first.")):
        with databases.opened(file) as old:
            left_behind = databases.has_data(old) and not _was_moved(old, live)
        if left_behind:
            if databases.has_data(live):
                raise CommandError(
                    f"PostgreSQL and {file} hold different data. To serve PostgreSQL’s, move that "
                    f"file out of its folder. To serve the file’s, run: {_restore_command(file)}"
                )
            print(f"Moving the data in {file} to PostgreSQL…", file=sys.stderr)
            restoring.restore(file)
        print(f"The SQLite database is set aside as {copies.set_aside(file)}", file=sys.stderr)


def _was_moved(old: Database, live: Database) -> bool:
    if not databases.has_data(live):
        return False
    found = []
    with old.cursor() as there, live.cursor() as here:
        for table, column in LANDMARKS.items():
            there.execute(f'SELECT "{column}" FROM {table} ORDER BY id DESC LIMIT 1')
            if newest := there.fetchone():
                here.execute(f'SELECT 1 FROM {table} WHERE "{column}" = %s', newest)
                found.append(here.fetchone() is not None)
    return bool(found) and all(found)


def refuse_an_empty_site() -> None:
    """A new database beside copies of a used one is a slip, and would let the copies expire."""
    if databases.tables(databases.live()):
        return
    for copy in sorted(copies.restorable(), key=copies.made_at, reverse=True):
        with suppress(db.DatabaseError), databases.opened(copy) as database:
            if databases.has_data(database):
                raise CommandError(
                    f"The database is empty, but {copy} is not. Check DATABASE_URL. To start "
                    f"afresh, run sevens migrate. To carry on, run: {_restore_command(copy)}"
                )


def copy_before_migrating() -> None:
    live = databases.live()
    if databases.is_newer(live):
        earlier = settings.SEVENS_BACKUP_DIR / "before-upgrade-…"
        raise CommandError(
            "The database is from a newer version of Sevens. Upgrade again, or go back to the "
            f"copy from before that upgrade: {_restore_command(earlier)}"
        )
    executor = MigrationExecutor(live)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()) and databases.has_data(live):
        # Named by day and version, so that an upgrade that keeps failing cannot fill the disk.
        day, version = copies.stamp().rpartition("-")[0], len(executor.loader.applied_migrations)
        copy = copies.keep(f"before-upgrade-{day}-{version}")
        print(f"Upgrading the database. It was first copied to {copy}", file=sys.stderr)


def _restore_command(file: Path) -> str:
    return f"sevens restore {file} (with Docker: ./restore.sh {file})"
