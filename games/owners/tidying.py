"""Deleting what nobody will come back for."""

from datetime import timedelta

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import tables
from games.models import Match, Table

KEEP_FOR = timedelta(days=1)


def tidy() -> int:
    """Never a table that has had a game. Returns how many waiting rooms went."""
    cutoff = timezone.now() - KEEP_FOR
    expired = (
        Table.objects.filter(created_at__lt=cutoff)
        .exclude(pk__in=Match.objects.values("table_id"))
        .exclude(seats__absent_since__gte=cutoff)
        .exclude(seats__present_until__gte=cutoff)
    )
    rooms = 0
    for key in list(expired.values_list("key", flat=True)):
        with transaction.atomic():
            tables.claim(key)  # Lock it and check again, in case someone has just come back.
            rooms += bool(expired.filter(key=key).delete()[0])
    kept_by = "seats", "scores", "results", "puzzle_tries", "memberships", "entries", "tournaments"
    unused = dict.fromkeys([*kept_by, "uploads", "user", "keeper", "companions"])
    Player.objects.filter(created_at__lt=cutoff, **unused).delete()
    call_command("clearsessions")
    return rooms
