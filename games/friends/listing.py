"""The listed tables that anyone may join."""

from typing import NamedTuple

from django.conf import settings
from django.db.models import Exists, OuterRef, Prefetch

from games.live.topics import Look, topic
from games.models import Seat, Table
from games.models.game import stored_rules
from rules_engine import Rules

LISTED_SHOWN = 8


class Listed(NamedTuple):
    key: str
    rules: Rules
    players: int
    seated: int
    not_for: frozenset[str]  # those who are seated there, or removed


@topic(every=10)
def listed(key: None) -> tuple[Listed, ...]:
    """Those with a free seat, and with someone there to play."""
    seats = Seat.objects.filter(table=OuterRef("pk"))
    in_order = Seat.objects.select_related("player").order_by("position")
    rows = (
        Table.objects.filter(listed=True, status=Table.Status.WAITING)
        .filter(Exists(seats.filter(present_until__isnull=False)))
        .exclude(Exists(seats.filter(position=OuterRef("size") - 1)))
        .prefetch_related(Prefetch("seats", in_order))
        .order_by("-created_at")
    )
    return tuple(map(_described, rows[: 2 * LISTED_SHOWN]))


def open_to(look: Look, identity: str | None) -> tuple[Listed, ...]:
    if settings.SEVENS_SCHOOL:
        return ()
    return tuple(table for table in look(listed) if identity not in table.not_for)[:LISTED_SHOWN]


def _described(row: Table) -> Listed:
    seats = row.seats.all()
    people = frozenset(seat.player.identity for seat in seats if seat.player)
    taken = sum(seat.position is not None for seat in seats)
    return Listed(row.key, stored_rules(**row.rules), row.size, taken, not_for=people)
