import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection


class Command(BaseCommand):
    help = "Copy the SQLite database to a new file. Safe while the server runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This is for SQLite. Back PostgreSQL up with pg_dump.")
        try:
            file.touch(mode=0o600, exist_ok=False)  # it holds password hashes and live deals
            connection.ensure_connection()
            with closing(sqlite3.connect(file)) as copy:
                connection.connection.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # one self-contained file
        except FileExistsError:
            raise CommandError(f"{file} already exists. Choose a new name.") from None
        except (OSError, sqlite3.Error) as error:
            if file.is_file():
                file.unlink()
            raise CommandError(f"Cannot write {file}: {error}") from None
        self.stdout.write(f"Backed up to {file}")
