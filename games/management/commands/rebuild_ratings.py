from typing import Any

from django.core.management import BaseCommand

from games.ratings import ledger


class Command(BaseCommand):
    help = "Work out every rating again from the stored games. The site may stay up meanwhile."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Rebuilt {ledger.rebuild()} ratings.")
