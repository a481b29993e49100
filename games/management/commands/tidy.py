from typing import Any

from django.core.management import BaseCommand

from games.owners.tidying import tidy
from games.ratings import lapses


class Command(BaseCommand):
    help = "Delete expired waiting rooms and sessions now. A running server does so by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Deleted {tidy()} expired waiting rooms, and any expired sessions.")
        self.stdout.write(f"Ended {lapses.settle_all()} rated games left for seven days.")
