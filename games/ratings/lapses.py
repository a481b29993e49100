"""Ending rated games that have been left untouched, so that waiting never saves a rating."""

from __future__ import annotations

from django.db.models import QuerySet
from django.utils import timezone

from games import matches, tables
from games.models import Table
from games.snapshot import LAPSES_AFTER, Snapshot


def settle(table: Snapshot) -> Snapshot:
    """The table, with its game abandoned if it has lapsed."""
    if not table.has_lapsed:
        return table
    _end(table.key)
    return tables.current(table.key)


def settle_for(identity: str | None) -> None:
    """Before showing or staking this person's rating."""
    _settle(_overdue().filter(seats__player__identity=identity or ""))


def settle_all() -> int:
    """Returns how many games it ended."""
    return _settle(_overdue())


def _overdue() -> QuerySet[Table]:
    return Table.objects.filter(
        rated=True,
        status=Table.Status.PLAYING,
        turn_started_at__lt=timezone.now() - LAPSES_AFTER,
    )


def _settle(rows: QuerySet[Table]) -> int:
    keys = rows.filter(
        game__results__rated=True, game__results__excused=False, game__results__counted=None
    ).order_by("turn_started_at")
    return sum(map(_end, dict.fromkeys(keys.values_list("key", flat=True))))


def _end(key: str) -> bool:
    try:
        with tables.editing(key) as table:
            if lapsed := table.has_lapsed:  # unless another request got here first
                matches.abandon(table)
    except Table.DoesNotExist:  # deleted just now, with its owner's account
        return False
    return lapsed
