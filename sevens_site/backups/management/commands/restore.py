from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from sevens_site.backups import locks, restoring


class Command(BaseCommand):
    help = "Replace the database with a back-up, and set the old one aside."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="- reads standard input")

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        with locks.no_server():
            aside = restoring.restore(file)
        return f"Restored. The old database is now {aside}" if aside else "Restored."
