from typing import Any

from django.core.management import BaseCommand

from games.clubs import scores
from games.models import Club


class Command(BaseCommand):
    help = "Add up every club's seasons again from the stored games."

    def handle(self, *args: Any, **options: Any) -> None:
        for club in (clubs := Club.objects.order_by("pk")):
            scores.rebuild(club)
        self.stdout.write(f"Rebuilt {len(clubs)} clubs.")
