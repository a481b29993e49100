"""A club's tables."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games import tables
from games.clubs import facts, membership, scores
from games.friends import waiting_room
from games.models import Club, Game, Member, Table
from games.tables import seating
from games.tables.actions import seated
from games.tables.refusals import NotPossible
from games.tables.snapshot import Snapshot
from rules_engine import Rules

JUST_GONE = timedelta(minutes=2)  # whoever opened a table may be away calling the others
MOST_EARLIER_GAMES = 100


def play(key: str, identity: str | None, pace: str) -> str:
    """Returns the key of the member's game in play, or else of the club's waiting table."""
    with membership.as_member(key, identity) as member:
        assert member.player
        club, own = member.club, Q(seats__player=member.player)
        rows = club.tables.filter(tournament=None).order_by("-pk").values_list("key", flat=True)
        lately = Q(seats__absent_since__gt=timezone.now() - JUST_GONE)
        attended = rows.filter(lately | Q(seats__present_until__isnull=False))
        in_match = [Table.Status.PLAYING, Table.Status.BETWEEN_GAMES]
        if mine := attended.filter(own, status__in=in_match).first():
            return mine
        for waiting in attended.filter(status=Table.Status.WAITING).distinct():
            with suppress(NotPossible):  # it is full, or has just begun
                waiting_room.join(waiting, member.player, member.name)
                return waiting
        if mine := rows.filter(own, status=Table.Status.WAITING).first():
            return mine
        setup = waiting_room.Setup(Rules(**club.rules), club.size, club.length, club.timer)
        return waiting_room.open_table(member.player, member.name, setup, pace, club=club)


def may_become_a_club(table: Snapshot) -> bool:
    among_friends = table.with_friends and table.is_hosted and not table.listed
    return among_friends and len(table.people) > 1 and table.club_id is None


def found_at(key: str, player: Player, name: str) -> Club:
    """Everyone at the table becomes a member, and its games so far count."""
    with tables.editing(key) as table:
        me = seated(table, player.identity)
        if table.club_id:  # a double click, or a friend was quicker
            return Club.objects.get(pk=table.club_id)
        if not may_become_a_club(table):
            raise NotPossible(_("Only a table of two or more friends can become a club."))
        usual = {"rules": table.rules.as_dict(), "length": table.length, "timer": table.timer}
        club = membership.found(player, me.name, name, **usual)
        for seat in table.people:
            with suppress(NotPossible):  # they are in too many clubs
                membership.add(club, Player.objects.get(identity=seat.identity), seat.name)
        tables.update(table, club=club)
        played = Game.objects.filter(match__table=table.id).order_by("-pk")
        earlier = list(played.values_list("pk", flat=True)[:MOST_EARLIER_GAMES])
        facts.scores_changed(club, scores.count(club, earlier))
    return club


def unseat(member: Member) -> None:
    """From the club's waiting table. A game that has begun is left to its host."""
    rows = member.club.tables.filter(seats__player=member.player, status=Table.Status.WAITING)
    for key in list(rows.values_list("key", flat=True)):
        with tables.editing(key) as table:
            if member.player and (seat := table.seat_of(member.player.identity)):
                seating.remove(table, seat)
