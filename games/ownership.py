"""What becomes of seats and records when a guest logs in, or an account changes or goes."""

from __future__ import annotations

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet

from accounts.models import Player, User
from games import seating, tables
from games.daily import attempts
from games.models import Match, Result, Score, Seat, Table

_OVER = (Table.Status.FINISHED, Table.Status.ABANDONED)
_PRIVATE = (Table.Kind.SOLO, Table.Kind.PRACTICE, Table.Kind.LESSON)


@transaction.atomic
def claim_guest(guest: Player, account: Player, **kwargs: object) -> None:
    """Give the account all that the guest has played, except where both took part."""
    assert account.user
    for key in _keys(_tables_of(guest).filter(seats__player=account)):
        _vacate(key, guest)

    attempts.hand_over(guest, account)
    live = _lock(guest)
    _name_solo_seats(guest, account.user.name)
    Seat.objects.filter(player=guest).update(player=account)
    shared = Score.objects.filter(player=account).values("match_id")
    # Results first: moving the scores changes which matches are shared.
    Result.objects.filter(player=guest).exclude(game__match__in=shared).update(player=account)
    Score.objects.filter(player=guest).exclude(match__in=shared).update(player=account)
    _announce(live)


@transaction.atomic
def show_new_appearance(user: User, **kwargs: object) -> None:
    if player := Player.objects.filter(user=user).first():
        live = _lock(player)
        _name_solo_seats(player, user.name)
        _announce(live)


@transaction.atomic
def erase_account(instance: User, **kwargs: object) -> None:
    """Delete the games that were theirs alone, and leave a nameless seat in everyone else's."""
    player = Player.objects.filter(user=instance).first()
    if player is None:
        return
    _lock(player)
    _blank_names(player)
    # Finished tables too, or a rematch would wait for someone who no longer exists.
    for key in _keys(_tables_of(player).filter(kind=Table.Kind.FRIENDS)):
        _vacate(key, player)
    solo = _tables_of(player).filter(kind__in=_PRIVATE)
    Match.objects.filter(table__in=solo).delete()
    solo.delete()
    # Deleting the Player clears every other reference to it.


def _blank_names(player: Player) -> None:
    scores = Score.objects.filter(player=player)
    # The CPU that took over a seat they left still plays under their name, rematches included.
    alike = scores.filter(position=OuterRef("position"), name=OuterRef("name")).exclude(name="")
    visited = scores.values("match__table")
    left = Seat.objects.filter(
        Exists(alike.filter(match__table=OuterRef("table"))), table__in=visited, player=None
    )
    for key, seat_id in list(left.values_list("table__key", "pk")):
        with tables.editing(key):
            Seat.objects.filter(pk=seat_id).update(name="")
    Score.objects.filter(
        Exists(alike.filter(match__table=OuterRef("match__table"))),
        match__table__in=visited,
        player=None,
    ).update(name="")
    Seat.objects.filter(player=player).update(name="")
    scores.update(name="")


def _name_solo_seats(player: Player, name: str) -> None:
    """At a friends' table, people keep the name that they joined under."""
    Seat.objects.filter(player=player, table__kind__in=_PRIVATE).update(name=name)
    Score.objects.filter(player=player, match__table__kind=Table.Kind.SOLO).update(name=name)


def _vacate(key: str, player: Player) -> None:
    with tables.editing(key) as table:
        if seat := table.seat_of(player.identity):
            seating.vacate(table, seat)


def _lock(player: Player) -> list[str]:
    """Claim all of the player's tables in one write. Returns the keys of those still in use."""
    _tables_of(player).update(revision=F("revision") + 1)
    return _keys(_tables_of(player).exclude(status__in=_OVER))


def _announce(keys: list[str]) -> None:
    for key in keys:
        tables.publish(tables.claim(key))


def _tables_of(player: Player) -> QuerySet[Table]:
    return Table.objects.filter(pk__in=Seat.objects.filter(player=player).values("table_id"))


def _keys(rows: QuerySet[Table]) -> list[str]:
    return list(rows.order_by("pk").values_list("key", flat=True))
