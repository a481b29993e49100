"""An uploaded record belongs to whoever brought it. Two who bring the same one have a copy each."""

from typing import Any

from django.db.models import QuerySet

from accounts.identity import identity_for
from accounts.models import Owner, Player
from games import tables
from games.models import Seat, Table, Upload
from games.tables.kinds import names_of

AT_ONCE = 100  # SQLite has one write lock for every table


def uploads_of(identity: str | None) -> QuerySet[Upload]:
    return Upload.objects.filter(player__identity=identity or "")


def withdraw(uploads: QuerySet[Upload]) -> None:
    """With their reviews, and the names that Try from here copied to anyone's practice table."""
    while keys := list(uploads.values_list("replay_key", flat=True)[:AT_ONCE]):
        tried = Table.objects.filter(
            kind__in=names_of(lambda kind: not kind.in_record), start__replay__in=keys
        )
        for key in list(tried.values_list("key", flat=True)):
            with tables.editing(key) as table:
                Seat.objects.filter(table_id=table.id, player=None).update(name="")
        Upload.objects.filter(replay_key__in=keys).delete()


def erase(instance: Owner, **kwargs: object) -> None:
    withdraw(uploads_of(identity_for(instance)))


def hand_over(guest: Player, account: Player, **kwargs: object) -> None:
    while batch := list(guest.uploads.values_list("pk", flat=True)[:AT_ONCE]):
        Upload.objects.filter(pk__in=batch).update(player=account)


def section(user: Owner, **kwargs: object) -> dict[str, Any]:
    rows = uploads_of(identity_for(user)).order_by("pk")
    return {"uploads": [{"uploaded_at": row.created_at, **row.record} for row in rows]}
