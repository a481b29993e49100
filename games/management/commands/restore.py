import shutil
import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection


class Command(BaseCommand):
    help = "Replace the SQLite database with a back-up, and set the old one aside."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This is for SQLite. Restore PostgreSQL with pg_restore.")
        live: Path = connection.settings_dict["NAME"]
        with closing(sqlite3.connect(settings.DATA_DIR / "server.lock", timeout=0)) as lock:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise CommandError("Sevens is running. Stop it first.") from None
            draft = live.with_name("restoring.sqlite3")
            try:
                shutil.copyfile(file, draft)
                _check(draft)
            except (OSError, sqlite3.Error) as error:
                draft.unlink(missing_ok=True)
                raise CommandError(f"Cannot restore {file}: {error}") from None
            aside = Path(tempfile.mkdtemp(prefix="replaced-", dir=live.parent))
            # With its write-ahead log, which would otherwise be applied to the restored file.
            for old in live.parent.glob(f"{live.name}*"):
                old.rename(aside / old.name)
            draft.rename(live)
        self.stdout.write(f"Restored {file}. The old database is in {aside}")


def _check(file: Path) -> None:
    with closing(sqlite3.connect(file)) as database:
        database.execute("SELECT COUNT(*) FROM games_table").fetchone()
        if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the file is damaged")
