from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from sevens_site.backups import copies, locks, upkeep


class Command(BaseCommand):
    help = "Copy the database into the back-up folder, or to a new file. Safe while people play."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        how = parser.add_mutually_exclusive_group()
        how.add_argument("file", type=Path, nargs="?", help="yours to delete; Sevens never does")
        how.add_argument(
            "--nightly", action="store_true", help="keep running, and back up at 03:00 UTC"
        )
        how.add_argument(
            "--check", action="store_true", help="fail unless the last back-up is recent"
        )

    def handle(
        self, *args: Any, file: Path | None, nightly: bool, check: bool, **options: Any
    ) -> str:
        if nightly:
            upkeep.keep_up(nightly=True)
        if check:
            return self._last_back_up()
        if file and file.exists():
            raise CommandError(f"{file} already exists. Choose a new name.")
        with locks.in_turn():
            if file:
                copies.save(file)
            else:
                file = copies.back_up()
        return f"Backed up to {file}"

    def _last_back_up(self) -> str:
        last = copies.last_back_up()
        if last is None:
            raise CommandError("There is no back-up yet.")
        news = f"The last good back-up was made at {last:%Y-%m-%d %H:%M} UTC."
        if timezone.now() - last > upkeep.OVERDUE:
            raise CommandError(news)
        return news
