"""A club meets at one table."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games import tables
from games.clubs import facts, membership, scores
from games.clubs.group import ClubGroup
from games.friends import waiting_room
from games.models import Announcement, Club, Game, Latecomer, Member, Table
from games.places.groups import LATELY
from games.tables import seating
from games.tables.actions import seated
from games.tables.policy import Policy
from games.tables.refusals import NotPossible
from games.tables.snapshot import Sitter, Snapshot
from rules_engine import Rules

JUST_GONE = timedelta(minutes=2)  # how long a game that everyone has left is still where they are
MOST_EARLIER_GAMES = 100


def play(key: str, identity: str | None, pace: str) -> str:
    """Returns the key of the table where the others are. A new one opens only if that is full."""
    with membership.as_member(key, identity) as member:
        assert member.player
        club = member.club
        for seen in _meeting_places(club, member.player):
            with tables.editing(seen.key) as table:
                if _come_to(table, member):
                    break
        else:
            policy = Policy(facts.ORIGIN, club.key)
            return waiting_room.open_table(
                member.player, member.name, _usual(club), pace, club=club, policy=policy
            )
        _leave_other_rooms(club, member.player, seen.key)
        return seen.key


def close_old_rooms() -> None:
    """So that yesterday's is not offered again, on the home page either."""
    rooms = Table.objects.filter(status=Table.Status.WAITING, policy__origin=facts.ORIGIN)
    old = rooms.exclude(pk__in=rooms.filter(_attended()).values("pk"))
    for key in list(old.values_list("key", flat=True)):
        with tables.editing(key) as table:
            if old.filter(key=key).exists():
                tables.update(table, status=Table.Status.ABANDONED)


def may_become_a_club(table: Snapshot) -> bool:
    among_friends = table.policy.origin == Table.Kind.FRIENDS and not table.with_strangers
    return among_friends and len(table.people) > 1


def found_at(key: str, player: Player, name: str) -> Club:
    """The others at the table are invited. Its games so far count for each who joins."""
    with tables.editing(key) as table:
        me = seated(table, player.identity)
        if table.policy.origin == facts.ORIGIN:  # a double click, or a friend was quicker
            return Club.objects.get(key=table.policy.of)
        if not may_become_a_club(table):
            raise NotPossible(_("Only a table of two or more friends can become a club."))
        usual = {"rules": table.rules.as_dict(), "length": table.length, "timer": table.timer}
        club = membership.found(player, me.name, name, **usual)
        invited = tuple(seat.id for seat in table.people if seat != me)
        tables.update(table, club=club)
        tables.change_policy(table, origin=facts.ORIGIN, of=club.key, invited=invited)
        _count_earlier(club, table)
    return club


def is_invited(table: Snapshot, identity: str | None) -> bool:
    seat = table.seat_of(identity)
    return seat is not None and seat.id in table.policy.invited


def accept(seen: Snapshot, player: Player) -> None:
    with ClubGroup.editing(seen.policy.of) as group, tables.editing(seen.key) as table:
        if is_invited(table, player.identity):
            me = seated(table, player.identity)
            membership.add(group.row, player, me.name)
            tables.change_policy(table, invited=tuple(set(table.policy.invited) - {me.id}))
            _count_earlier(group.row, table)


def _count_earlier(club: Club, table: Snapshot) -> None:
    if club.season == 1:
        played = Game.objects.filter(match__table=table.id).order_by("-pk")
        earlier = list(played.values_list("pk", flat=True)[:MOST_EARLIER_GAMES])
        facts.scores_changed(club, scores.count(club, earlier))


def _usual(club: Club) -> waiting_room.Setup:
    return waiting_room.Setup(Rules(**club.rules), club.size, club.length, club.timer)


def _attended() -> Q:
    lately = Q(seats__absent_since__gt=timezone.now() - LATELY)
    return lately | Q(seats__present_until__isnull=False)


def _was_here(seat: Sitter, within: timedelta) -> bool:
    return seat.absent_since is None or timezone.now() - seat.absent_since < within


def _meeting_places(club: Club, player: Player) -> Iterator[Snapshot]:
    """The likeliest first: one's own game, then wherever others are, then where they last were."""

    def likelihood(table: Snapshot) -> tuple[bool | int, ...]:
        mine = table.seat_of(player.identity)
        others = [seat for seat in table.people if seat != mine]
        has_company = any(seat.is_here for seat in others)
        is_mine = bool(mine or table.is_latecomer(player.identity))
        is_waiting = table.status == Table.Status.WAITING
        return is_mine and has_company, has_company, is_mine, is_waiting, table.id

    rows = ClubGroup(club).tables.filter(_attended()).exclude(status=Table.Status.ABANDONED)
    found = map(tables.current, set(rows.values_list("key", flat=True)))
    for table in sorted(found, key=likelihood, reverse=True):
        is_going_on = any(_was_here(seat, JUST_GONE) for seat in table.people)
        is_theirs = table.seat_of(player.identity)
        if not table.bars_out(player.identity) and (is_theirs or is_going_on or not table.in_match):
            yield table


def _come_to(table: Snapshot, member: Member) -> bool:
    """Returns whether they have a seat there, now or in the next match."""
    assert member.player
    identity, club = member.player.identity, member.club
    if table.status == Table.Status.ABANDONED:
        return False
    if table.status == Table.Status.WAITING:
        long_gone = [s for s in table.people if not _was_here(s, LATELY) and s.identity != identity]
        if len(long_gone) < len(table.people):
            seating.vacate_all(table, long_gone, Announcement.Kind.LEFT)
            table = tables.reload(table.key)
    if table.seat_of(identity):
        return True
    others = [late for late in table.latecomers if late.identity != identity]
    if len(table.people) + len(others) >= max(table.size, club.size):
        return False
    if table.status == Table.Status.WAITING:
        room = seating.make_room(table, club.size)
        seating.add(room, member.name, player=member.player, absent_since=timezone.now())
        return True
    Latecomer.objects.get_or_create(
        table_id=table.id, player=member.player, defaults={"name": member.name}
    )
    if not table.in_match and table.is_paused:  # nobody is there to press Rematch
        table = tables.reload(table.key)
        seating.reopen(table, [seat for seat in table.people if _was_here(seat, LATELY)])
    return True


def _leave_other_rooms(club: Club, player: Player, key: str) -> None:
    others = ClubGroup(club).tables.exclude(key=key)
    waiting = Q(seats__player=player, status=Table.Status.WAITING) | Q(latecomers__player=player)
    for other in set(others.filter(waiting).values_list("key", flat=True)):
        with tables.editing(other) as table:
            Latecomer.objects.filter(table_id=table.id, player=player).delete()
            if table.status == Table.Status.WAITING and (seat := table.seat_of(player.identity)):
                seating.vacate(table, seat)
