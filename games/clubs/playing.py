"""A club meets at one table."""

from collections.abc import Collection, Iterator
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games import tables
from games.clubs import membership
from games.clubs.group import ClubGroup
from games.clubs.kind import ClubTable
from games.friends import waiting_room
from games.memberships import joining
from games.memberships.groups import LATELY
from games.memberships.table_group import TableGroup
from games.models import Announcement, Club, Member, Seat, Table
from games.models.membership import IN
from games.tables import seating
from games.tables.actions import seated
from games.tables.refusals import NotPossible
from games.tables.snapshot import Sitter, Snapshot
from rules_engine import Rules

JUST_GONE = timedelta(minutes=2)  # how long a game that everyone has left is still where they are


def play(key: str, identity: str | None, pace: str, who: Collection[str] = ()) -> str:
    """Returns the key of the table where the others are. A new one opens only if that is full.

    `who` has the ids of the members on this device who are playing.
    """
    with membership.as_member(key, identity) as member:
        club, here = member.club, membership.on_the_device(member)
        party = [each for each in here if str(each.pk) in who] or [member]
        if len(party) > club.size:
            raise NotPossible(_("The club’s table has %(count)s seats.") % {"count": club.size})
        found = _sit_down(club, party, identity) or _open(club, party, pace)
        for each in party:
            _leave_other_rooms(club, _player(each), found)
        return found


def _sit_down(club: Club, party: list[Member], device: str | None) -> str | None:
    for seen in _meeting_places(club, device):
        with tables.editing(seen.key) as table:
            if _come_to(table, club, party):
                return table.key
    return None


def _open(club: Club, party: list[Member], pace: str) -> str:
    first = party[0]
    key = waiting_room.open_table(
        _player(first), first.name, _usual(club), pace, ClubTable, club=club
    )
    if party[1:]:
        with tables.editing(key) as table:
            _come_to(table, club, party)
    return key


def _player(member: Member) -> Player:
    assert member.player
    return member.player


def close_old_rooms() -> None:
    """So that yesterday's is not offered again, on the home page either."""
    rooms = Table.objects.filter(status=Table.Status.WAITING, kind=ClubTable.name)
    old = rooms.exclude(pk__in=rooms.filter(_attended()).values("pk"))
    for key in list(old.values_list("key", flat=True)):
        with tables.editing(key) as table:
            if old.filter(key=key).exists():
                tables.update(table, status=Table.Status.ABANDONED)


def may_become_a_club(table: Snapshot) -> bool:
    return table.is_among_friends and not table.group_key


def found_at(key: str, player: Player, name: str) -> Club:
    """The others at the table are invited. Its games so far count for each who joins."""
    with tables.editing(key) as table:
        me = seated(table, player.identity)
        if ClubTable.is_at(table):  # a double click, or a friend was quicker
            return Club.objects.get(key=table.group_key)
        # Friends may have gone while the name was typed. The club's link brings their games.
        if not may_become_a_club(table):
            raise NotPossible(_("Only a table of friends can become a club."))
        usual = {"rules": table.rules.as_dict(), "length": table.length, "timer": table.timer}
        group = ClubGroup(membership.found(player, me.name, name, **usual))
        tables.update(table, kind=ClubTable.name, club=group.row)
        Seat.objects.taken().filter(table_id=table.id, level="").update(invited=True)
        group.joined(group.member_of(player.identity))
        tables.claim(key)  # a revision of its own, since joining may have published one
    return group.row


def is_invited(table: Snapshot, device: str | None) -> bool:
    return any(seat.invited for seat in table.seats_at(device))


def accept(table: Snapshot, player: Player) -> None:
    with ClubGroup.editing(table.group_key) as group:
        if is_invited(table, player.identity):
            joining.join(group, player, seated(table, player.identity).name)


def where_now(table: Snapshot, device: str | None) -> str:
    """The key of the table at which other members are, or else of this one."""
    club = Club.objects.filter(key=table.group_key).first()
    for other in _meeting_places(club, device) if club else ():
        if any(seat not in other.seats_at(device) for seat in other.people):
            return other.key
    return table.key


def _usual(club: Club) -> waiting_room.Setup:
    return waiting_room.Setup(Rules(**club.rules), club.size, club.length, club.timer)


def _attended() -> Q:
    lately = Q(seats__absent_since__gt=timezone.now() - LATELY)
    return lately | Q(seats__present_until__isnull=False)


def _was_here(seat: Sitter, within: timedelta) -> bool:
    return seat.absent_since is None or timezone.now() - seat.absent_since < within


def _meeting_places(club: Club, device: str | None) -> Iterator[Snapshot]:
    """The likeliest first: one's own game, then wherever others are, then where they last were."""

    def likelihood(table: Snapshot) -> tuple[bool | int, ...]:
        mine = table.seats_at(device)
        others = [seat for seat in table.people if seat not in mine]
        has_company = any(seat.is_here for seat in others)
        is_mine = bool(mine or table.is_latecomer(device))
        is_waiting = table.status == Table.Status.WAITING
        return is_mine and has_company, has_company, is_mine, is_waiting, table.id

    rows = club.tables.filter(_attended(), kind=ClubTable.name).exclude(
        status=Table.Status.ABANDONED
    )
    found = map(tables.current, set(rows.values_list("key", flat=True)))
    for table in sorted(found, key=likelihood, reverse=True):
        is_going_on = any(_was_here(seat, JUST_GONE) for seat in table.people)
        is_theirs = table.seats_at(device)
        if not table.bars_out(device) and (is_theirs or is_going_on or not table.in_match):
            yield table


def _come_to(table: Snapshot, club: Club, party: list[Member]) -> bool:
    """Returns whether they all have seats there, now or in the next match."""
    identities = {_player(each).identity for each in party}
    if (
        table.status == Table.Status.ABANDONED
        or table.closed
        or any(map(table.bars_out, identities))
    ):
        return False
    if table.status == Table.Status.WAITING:
        gone = [
            s for s in table.people if not _was_here(s, LATELY) and s.identity not in identities
        ]
        if len(gone) < len(table.people):
            seating.vacate_all(table, gone, Announcement.Kind.LEFT)
            table = tables.reload(table.key)
    coming = [each for each in party if not table.seat_of(_player(each).identity)]
    if not coming:
        return True
    others = [late for late in table.latecomers if late.identity not in identities]
    if len(table.people) + len(others) + len(coming) > max(table.size, club.size):
        return False
    for each in coming:
        room = tables.reload(table.key)
        if room.status == Table.Status.WAITING:
            room = seating.make_room(room, club.size)
        if not room.is_latecomer(_player(each).identity):
            joining.join(TableGroup(room, ClubGroup(club)), _player(each), each.name)
    if (
        table.status == Table.Status.FINISHED and table.is_paused
    ):  # nobody is there to press Rematch
        table = tables.reload(table.key)
        seating.reopen(table, [seat for seat in table.people if _was_here(seat, LATELY)])
    return True


def _leave_other_rooms(club: Club, player: Player, key: str) -> None:
    seats = Seat.objects.filter(table__in=club.tables.exclude(key=key), player=player, status=IN)
    waiting = seats.filter(Q(table__status=Table.Status.WAITING) | Q(position=None))
    for other in list(waiting.values_list("table__key", flat=True)):
        with tables.editing(other) as table:
            seating.drop(table, player)
