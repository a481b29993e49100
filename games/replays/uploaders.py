"""An uploaded record belongs to whoever brought it. Two who bring the same one have a copy each."""

from typing import Any

from django.db.models import QuerySet

from accounts.identity import identity_for
from accounts.models import Owner, Player
from games.models import Seat, Table, Upload
from games.tables import many
from games.tables.kinds import names_of

AT_ONCE = 100  # SQLite has one write lock for every table


def uploads_of(identity: str | None) -> QuerySet[Upload]:
    return Upload.objects.filter(player__identity=identity or "")


def withdraw(uploads: QuerySet[Upload]) -> None:
    """With their reviews, and the names that Try from here copied to anyone's practice table."""
    practice = Table.objects.filter(kind__in=names_of(lambda kind: not kind.in_record))
    for keys in many.batches(uploads.values_list("replay_key", flat=True), AT_ONCE):
        tried = practice.filter(start__replay__in=keys)
        many.edit(Seat.objects.filter(table__in=tried, player=None), name="")
        Upload.objects.filter(replay_key__in=keys).delete()


def erase(instance: Owner, **kwargs: object) -> None:
    withdraw(uploads_of(identity_for(instance)))


def hand_over(guest: Player, account: Player, **kwargs: object) -> None:
    many.update(guest.uploads.all(), player=account)


def section(user: Owner, **kwargs: object) -> dict[str, Any]:
    rows = uploads_of(identity_for(user)).order_by("pk")
    return {"uploads": [{"uploaded_at": row.created_at, **row.record} for row in rows]}
