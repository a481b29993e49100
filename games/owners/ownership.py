"""What becomes of seats and records when a guest logs in, or an account changes or goes.

A record may hold thousands of games, and SQLite has one write lock for every table. So each
function here works in short transactions, and can be run again to finish what is left.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import F, Q, QuerySet

from accounts.identity import players_of
from accounts.models import Owner, Player, User
from games import tables
from games.daily import attempts
from games.live import broadcast
from games.models import Announcement, Latecomer, Match, Result, Score, Seat, Table
from games.tables import seating
from games.words import aliases

T = TypeVar("T")

ROWS_AT_ONCE = 200
MATCHES_AT_ONCE = 20  # each has hundreds of moves

_PRIVATE = (Table.Kind.SOLO, Table.Kind.PRACTICE, Table.Kind.LESSON)


def claim_guest(guest: Player, account: Player, **kwargs: object) -> None:
    """Give the account all that the guest has played, except where both took part."""
    assert account.user
    for key in _keys(_friends_tables(guest).filter(seats__player=account)):
        _vacate(key, guest)
    Player.objects.filter(pk=account.pk, face="").update(face=guest.face)
    companions = list(guest.companions.all())
    guest.companions.update(keeper=account)
    _edit(Seat.objects.filter(player__in=companions))
    attempts.hand_over(guest, account)
    _name_solo_seats(guest, account.user.name)
    _edit(Seat.objects.filter(player=guest), player=account)
    _edit(Seat.objects.filter(named_after=guest), named_after=account)
    _follow_bars(guest, account)
    _edit(Announcement.objects.filter(player=guest), player=account)
    waited_at = Latecomer.objects.filter(player=account).values("table")
    _edit(Latecomer.objects.filter(player=guest).exclude(table__in=waited_at), player=account)
    for batch in _batches(Table.objects.filter(opener=guest).values_list("pk", flat=True)):
        with _editing(batch):
            Table.objects.filter(pk__in=batch).update(opener=account)

    played = _matches(guest)
    shared = played and played & _matches(account)
    # Results first: moving the scores changes which matches are shared.
    _update(Result.objects.filter(player=guest).exclude(game__match__in=shared), player=account)
    _update(Score.objects.filter(player=guest).exclude(match__in=shared), player=account)


def show_new_appearance(user: User, **kwargs: object) -> None:
    if player := Player.objects.filter(user=user).first():
        _name_solo_seats(player, user.name)
        _edit(Seat.objects.filter(player=player).exclude(table__kind__in=_PRIVATE))


def rename_everywhere(player: Player, name: str) -> None:
    """At every table, past ones too. Aliases stay."""
    typed = ~Q(name="") & ~Q(name__startswith=aliases.MARK)
    _edit(Seat.objects.filter(typed, Q(player=player) | Q(named_after=player)), name=name)
    for model in Announcement, Latecomer:
        _edit(model.objects.filter(typed, player=player), name=name)
    _update(Score.objects.filter(typed, player=player), name=name)


def check_sockets(user: User, **kwargs: object) -> None:
    """Each of the account's sockets finds a new `login_stamp`, and checks its log-in again."""
    _edit(Seat.objects.filter(player__in=players_of(user)))


def erase_account(instance: Owner, **kwargs: object) -> None:
    """Delete the games that were theirs alone, and leave a nameless seat in everyone else's."""
    for player in players_of(instance):
        _erase(player)


def _erase(player: Player) -> None:
    # Finished tables too, or a rematch would wait for someone who no longer exists.
    for key in _keys(_friends_tables(player)):
        _vacate(key, player)
    for key in _keys(Table.objects.filter(latecomers__player=player)):
        with tables.editing(key) as table:
            Latecomer.objects.filter(table_id=table.id, player=player).delete()
    _edit(Seat.objects.filter(named_after=player), name="", named_after=None, stands_in=True)
    for batch in _batches(Announcement.objects.filter(player=player).values_list("pk", "table")):
        with _editing(table for _pk, table in batch):
            Announcement.objects.filter(pk__in=[pk for pk, _table in batch]).delete()
    _delete_tables(Table.objects.filter(seats__player=player, kind__in=_PRIVATE))
    _update(Score.objects.filter(player=player), name="", player=None)
    _update(Result.objects.filter(player=player), player=None)


def _follow_bars(guest: Player, account: Player) -> None:
    """Signing up is no way back to a table that one was removed from."""
    removals = Q(announcements__player=guest, announcements__kind=Announcement.Kind.REMOVED)
    for key in _keys(Table.objects.filter(removals)):
        with tables.editing(key) as table:
            if table.bars_out(guest.identity) and not table.seat_of(account.identity):
                tables.update(table, barred=[*(b.identity for b in table.bars), account.identity])


def _delete_tables(rows: QuerySet[Table]) -> None:
    """Earlier matches first, since Play again can pile thousands on one table."""
    latest = dict(rows.values_list("pk", "game__match"))
    matches = set(Match.objects.filter(table__in=rows).values_list("pk", flat=True))
    for batch in _batches(matches - set(latest.values()), MATCHES_AT_ONCE):
        Match.objects.filter(pk__in=batch).delete()
    for batch in _batches(latest, MATCHES_AT_ONCE):
        with _editing(batch):
            Match.objects.filter(table__in=batch).delete()
            Table.objects.filter(pk__in=batch).delete()


def _name_solo_seats(player: Player, name: str) -> None:
    """At a friends' table, people keep the name that they joined under."""
    _edit(Seat.objects.filter(player=player, table__kind__in=_PRIVATE), name=name)
    _update(Score.objects.filter(player=player, match__table__kind=Table.Kind.SOLO), name=name)


def _vacate(key: str, player: Player) -> None:
    with tables.editing(key) as table:
        if seat := table.seat_of(player.identity):
            seating.vacate(table, seat)


def _update(rows: QuerySet[Any], **fields: object) -> None:
    for batch in _batches(rows.values_list("pk", flat=True)):
        rows.model.objects.filter(pk__in=batch).update(**fields)


def _edit(rows: QuerySet[Any], **fields: object) -> None:
    """Like `_update`, for rows that are part of a table's snapshot."""
    for batch in _batches(rows.values_list("pk", "table")):
        with _editing(table for _pk, table in batch):
            if fields:
                rows.model.objects.filter(pk__in=[pk for pk, _table in batch]).update(**fields)


@contextmanager
def _editing(table_ids: Iterable[int]) -> Iterator[None]:
    """Claim many tables in one write. Other processes notice the new revisions by themselves."""
    rows = Table.objects.filter(pk__in=list(table_ids))
    with transaction.atomic():
        rows.update(revision=F("revision") + 1)
        yield
        for key in filter(broadcast.is_watched, _keys(rows)):
            tables.publish(tables.claim(key))


def _batches(rows: Iterable[T], size: int = ROWS_AT_ONCE) -> Iterator[list[T]]:
    read = list(rows)
    return (read[start : start + size] for start in range(0, len(read), size))


def _friends_tables(player: Player) -> QuerySet[Table]:
    return Table.objects.filter(seats__player=player, kind=Table.Kind.FRIENDS)


def _matches(player: Player) -> set[int]:
    return set(Score.objects.filter(player=player).values_list("match", flat=True))


def _keys(rows: QuerySet[Table]) -> set[str]:
    return set(rows.values_list("key", flat=True))
