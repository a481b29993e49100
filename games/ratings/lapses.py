"""Ending rated games that have been left untouched, so that waiting never saves a rating."""

from datetime import timedelta

from django.utils import timezone

from games import tables
from games.models import Table
from games.tables import matches
from games.tables.snapshot import Snapshot

LAPSES_AFTER = timedelta(days=7)


def has_lapsed(table: Snapshot) -> bool:
    at_stake = table.deal is not None and any(seat.rating is None for seat in table.deal.rated)
    return at_stake and table.is_playing and timezone.now() - table.turn_started_at > LAPSES_AFTER


def settle_all() -> int:
    """Returns how many games it ended."""
    overdue = Table.objects.filter(
        rated=True,
        status=Table.Status.PLAYING,
        turn_started_at__lt=timezone.now() - LAPSES_AFTER,
        game__results__rated=True,
        game__results__excused=False,
        game__results__counted=None,
    )
    keys = overdue.order_by("turn_started_at").values_list("key", flat=True)
    return sum(map(_end, dict.fromkeys(keys)))


def _end(key: str) -> bool:
    try:
        with tables.editing(key) as table:
            if lapsed := has_lapsed(table):  # unless someone has just come back
                matches.abandon(table)
    except Table.DoesNotExist:  # deleted just now, with its owner's account
        return False
    return lapsed
