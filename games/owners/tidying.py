"""Deleting what nobody will come back for."""

from datetime import timedelta

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import tables
from games.models import Answer, Match, Table
from games.tables import many

KEEP_FOR = timedelta(days=1)
KEEP_ANSWERS_FOR = timedelta(days=30)  # no set deal is ranked for so long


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
    guests = Player.objects.filter(created_at__lt=cutoff, name_is_held=False, **unused)
    for rows in guests, Answer.objects.filter(made_at__lt=timezone.now() - KEEP_ANSWERS_FOR):
        for batch in many.batches(rows.values_list("pk", flat=True)):
            with transaction.atomic():
                rows.filter(pk__in=batch).delete()
    call_command("clearsessions")
    return rooms
