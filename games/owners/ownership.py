"""What becomes of seats and records when a guest logs in, or an account changes or goes."""

from django.db.models import QuerySet

from accounts.identity import players_of
from accounts.models import Owner, Player, User
from games import tables
from games.daily import attempts
from games.memberships.groups import GroupTable
from games.models import Announcement, Match, Result, Score, Seat, Table
from games.tables import many, seating
from games.tables.kinds import names_of

MATCHES_AT_ONCE = 20  # each has hundreds of moves


def claim_guest(guest: Player, account: Player, **kwargs: object) -> None:
    """Give the account all that the guest has played, except where both took part."""
    guests_tables = Seat.objects.filter(player=guest).values("table")
    many.delete(Seat.objects.waiting().filter(player=account, table__in=guests_tables))
    both = Table.objects.filter(pk__in=guests_tables, seats__player=account)
    for key in list(both.values_list("key", flat=True)):
        with tables.editing(key) as table:
            seating.drop(table, guest)
    Player.objects.filter(pk=account.pk, face="").update(face=guest.face)
    attempts.hand_over(guest, account)
    if account.user:
        _name_solo_seats(guest, account.user.name)
    many.edit(Seat.objects.filter(player=guest), player=account)
    many.edit(Seat.objects.filter(named_after=guest), named_after=account)
    many.edit(Announcement.objects.filter(player=guest), player=account)
    for batch in many.batches(Table.objects.filter(opener=guest).values_list("pk", flat=True)):
        with many.editing(batch) as rows:
            rows.update(opener=account)

    played = _matches(guest)
    shared = played and played & _matches(account)
    # Results first: moving the scores changes which matches are shared.
    results = Result.objects.filter(player=guest).exclude(game__match__in=shared)
    many.update(results, player=account)
    many.update(Score.objects.filter(player=guest).exclude(match__in=shared), player=account)


def show_new_appearance(user: User, **kwargs: object) -> None:
    if player := Player.objects.filter(user=user).first():
        _name_solo_seats(player, user.name)
        shared = names_of(lambda kind: kind.has_company)
        many.edit(Seat.objects.filter(player=player, table__kind__in=shared))


def check_sockets(user: User, **kwargs: object) -> None:
    """Each of the account's sockets finds a new `login_stamp`, and checks its log-in again."""
    many.edit(Seat.objects.filter(player__in=players_of(user)))


def erase_account(instance: Owner, **kwargs: object) -> None:
    """Delete the games that were theirs alone, and leave a nameless seat in everyone else's."""
    for player in players_of(instance):
        _erase(player)


def _erase(player: Player) -> None:
    alone = names_of(lambda kind: not kind.has_company)
    _delete_tables(Table.objects.filter(seats__player=player, kind__in=alone))
    many.leave_every_table(player)
    many.edit(Seat.objects.filter(named_after=player), name="", named_after=None, stands_in=True)
    many.delete(Announcement.objects.filter(player=player))
    many.update(Score.objects.filter(player=player), name="", player=None)
    many.update(Result.objects.filter(player=player), player=None)


def _delete_tables(rows: QuerySet[Table]) -> None:
    """Earlier matches first, since Play again can pile thousands on one table."""
    latest = dict(rows.values_list("pk", "game__match"))
    matches = set(Match.objects.filter(table__in=rows).values_list("pk", flat=True))
    for batch in many.batches(matches - set(latest.values()), MATCHES_AT_ONCE):
        Match.objects.filter(pk__in=batch).delete()
    for batch in many.batches(latest, MATCHES_AT_ONCE):
        with many.editing(batch):
            Match.objects.filter(table__in=batch).delete()
            Table.objects.filter(pk__in=batch).delete()


def _name_solo_seats(player: Player, name: str) -> None:
    """Among others, people keep the name that they joined under."""
    own = names_of(lambda kind: not (kind.has_company or isinstance(kind, GroupTable)))
    many.edit(Seat.objects.filter(player=player, table__kind__in=own), name=name)
    many.update(Score.objects.filter(player=player, match__table__kind__in=own), name=name)


def _matches(player: Player) -> set[int]:
    return set(Score.objects.filter(player=player).values_list("match", flat=True))
