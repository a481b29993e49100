"""Changes to everything that one person has at any table.

A record may hold thousands of games, and SQLite has one write lock for every table. So each
function here works in short transactions, and can be run again to finish what is left.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import Player
from games import tables
from games.models import Seat, Table
from games.tables import seating
from games.tables.kinds import names_of

T = TypeVar("T")

ROWS_AT_ONCE = 200


def update(rows: QuerySet[Any], **fields: object) -> None:
    for batch in batches(rows.values_list("pk", flat=True)):
        rows.model.objects.filter(pk__in=batch).update(**fields)


def edit(rows: QuerySet[Any], **fields: object) -> None:
    """Like `update`, for rows that are part of a table's snapshot."""
    for batch in batches(rows.values_list("pk", "table")):
        with editing(table for _pk, table in batch):
            if fields:
                rows.filter(pk__in=[pk for pk, _table in batch]).update(**fields)


def delete(rows: QuerySet[Any]) -> None:
    """Likewise."""
    for batch in batches(rows.values_list("pk", "table")):
        with editing(table for _pk, table in batch):
            rows.filter(pk__in=[pk for pk, _table in batch]).delete()


@contextmanager
def editing(table_ids: Iterable[int]) -> Iterator[QuerySet[Table]]:
    """Claim many tables in one write, for a change that spoils no move.

    Those that anyone is at are read back and announced, but only after the commit.
    """
    rows = Table.objects.filter(pk__in=list(table_ids))

    def announce() -> None:
        keys = set(rows.values_list("key", "seats__present_until"))
        for key in {key for key, present in keys if present or tables.is_held(key)}:
            with suppress(Table.DoesNotExist):
                tables.publish(tables.current(key))

    with transaction.atomic():
        rows.update(revision=F("revision") + 1)
        yield rows
        transaction.on_commit(announce, robust=True)


def batches(rows: Iterable[T], size: int | None = None) -> Iterator[list[T]]:
    read, size = list(rows), size or ROWS_AT_ONCE
    return (read[start : start + size] for start in range(0, len(read), size))


def leave_every_table(player: Player) -> None:
    """Finished ones too, or a rematch would wait for them. A game played alone is abandoned."""
    seats = Seat.objects.filter(player=player)
    delete(seats.filter(position=None))
    over = seats.filter(table__status__in=[Table.Status.FINISHED, Table.Status.ABANDONED])
    shared = over.filter(table__kind__in=names_of(lambda kind: kind.has_company))
    edit(shared.filter(is_host=False, present_until=None), **seating.taken_over_from(player.pk))
    rest = seats.exclude(pk__in=over.exclude(pk__in=shared))
    for key in list(rest.values_list("table__key", flat=True)):
        with tables.editing(key) as table:
            seating.drop(table, player)
