"""Opening a table for friends, joining it, and the host's powers."""

from dataclasses import dataclass
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.faces import Face
from accounts.models import Player
from accounts.preferences import Pace
from games import tables
from games.friends import listing
from games.memberships import joining
from games.memberships.table_group import TableGroup
from games.models import Seat, Table
from games.ratings import table as rated_table
from games.tables import matches, opening, seating, strangers
from games.tables.actions import hosting, seated
from games.tables.kinds import Kind
from games.tables.refusals import Malformed, NotPossible
from games.tables.snapshot import Sitter, Snapshot
from games.words import aliases
from rules_engine import Rules
from rules_engine.ai import LEVELS
from rules_engine.rules import MIN_PLAYERS


class Friends(Kind):
    """Anyone with the link may join or watch."""

    name, has_company = "friends", True


@dataclass(frozen=True)
class Setup:
    rules: Rules
    size: int = 4
    length: int = 1
    timer: int = 0
    listed: bool = False
    rated: bool = False
    rules_name: str = ""

    def fields(self) -> dict[str, Any]:
        return vars(self) | {"rules": self.rules.as_dict()}


def open_table(
    host: Player,
    name: str,
    setup: Setup,
    pace: str = Pace.NORMAL,
    kind: type[Kind] = Friends,
    **columns: Any,
) -> str:
    """Returns the table's key."""
    seats = [Seat(player=host, name=name, absent_since=timezone.now())]
    return opening.open_table(
        kind, seats=seats, wait=True, opener=host, pace=pace, **vars(setup) | columns
    )


def join(key: str, player: Player, name: str) -> None:
    with TableGroup.editing(key) as group:
        table = group.table
        if not (table.seat_of(player.identity) or table.is_latecomer(player.identity)):
            joining.join(group, player, name)  # otherwise a double click, or another tab


def pick_face(key: str, identity: str | None, face: str) -> None:
    with tables.editing(key) as table:
        if face not in (aliases.FACES if table.with_strangers else Face.values):
            raise Malformed(_("Choose one of the listed faces."))
        seat = seated(table, identity)
        if table.with_strangers and face != aliases.face_of(seat.name):
            others = [other.name for other in table.seats if other != seat]
            if table.status != Table.Status.WAITING:
                raise NotPossible(_("That can only be changed in the waiting room."))
            if face in map(aliases.face_of, others):
                raise NotPossible(_("Someone at this table has that face. Choose another."))
            Seat.objects.filter(pk=seat.id).update(name=aliases.new(face, others))
        Player.objects.filter(seats=seat.id).update(face=face)


def add_cpu(key: str, identity: str | None, level: str) -> None:
    with tables.editing(key) as table:
        _arranging(table, identity)
        _check_rated(table, table.size, [_level(level)])
        seating.add(table, level=level)


def set_level(key: str, identity: str | None, seat_id: str, level: str) -> None:
    with tables.editing(key) as table:
        _arranging(table, identity)
        seat = _cpu(table, seat_id)
        _check_rated(table, table.size, [_level(level)])
        Seat.objects.filter(pk=seat.id).update(level=level)


def remove_cpu(key: str, identity: str | None, seat_id: str) -> None:
    with tables.editing(key) as table:
        _arranging(table, identity)
        Seat.objects.filter(pk=_cpu(table, seat_id).id).delete()
        seating.close_gaps(table)


def allow_hint(key: str, identity: str | None, seat_id: str, allowed: bool) -> None:
    with TableGroup.editing(key) as group:
        group.check_leader(identity)
        if group.table.rated or not group.table.kind.has_company:
            raise NotPossible(_("Hint can be allowed only in an unrated game with friends."))
        group.members.filter(pk=group.find(seat_id).pk).update(may_hint=allowed)


def change_setup(key: str, identity: str | None, setup: Setup) -> None:
    with tables.editing(key) as table:
        _arranging(table, identity)
        if setup.size < len(table.seats):
            raise NotPossible(_("More seats than that are taken. Remove someone first."))
        if (setup.rated or setup.listed) and any(seat.keeper for seat in table.seats):
            raise NotPossible(_("A table where people share a device can’t be rated or listed."))
        if setup.listed and table.group_key:
            raise NotPossible(_("A club’s table can’t be listed."))
        tables.update(table, **setup.fields())
        cpus = Seat.objects.filter(table_id=table.id).exclude(level="")
        if setup.rated and cpus.update(level=rated_table.LEVEL):
            _check_rated(setup, setup.size, [rated_table.LEVEL])
        if setup.listed or table.with_strangers:
            strangers.give_aliases(table)
        if table.listed:
            listing.listed.changed()


def start(key: str, identity: str | None) -> None:
    with tables.editing(key) as table:
        hosting(table, identity)
        if table.status != Table.Status.WAITING:
            return  # a double click, or another tab
        if len(table.seats) < MIN_PLAYERS:
            raise NotPossible(_("Sevens needs two players. Invite a friend, or add a CPU."))
        _check_rated(table, len(table.seats), [seat.level for seat in table.seats if seat.level])
        matches.begin(table)


def reopen(key: str, identity: str | None) -> None:
    """After a match, go back to the waiting room to change the players or the rules."""
    with tables.editing(key) as table:
        host = hosting(table, identity)
        if table.status == Table.Status.WAITING:
            return  # a double click, or another tab
        if table.in_match or not table.kind.has_company:
            raise NotPossible(_("Finish the match first."))
        # Whoever has gone home has not agreed to another match. The link lets them join again.
        seating.reopen(table, [s for s in table.people if s.is_here or s.ready or s == host])


def _check_rated(chosen: Snapshot | Setup, seats: int, cpus: list[str]) -> None:
    if chosen.rated and (objection := rated_table.why_unrated(chosen.rules, seats, cpus)):
        raise NotPossible(objection)


def _arranging(table: Snapshot, identity: str | None) -> None:
    hosting(table, identity)
    if table.status != Table.Status.WAITING:
        raise NotPossible(_("That can only be changed in the waiting room."))


def _cpu(table: Snapshot, seat_id: str) -> Sitter:
    """By id, since a position may have changed hands after the host's page was drawn."""
    for seat in table.seats:
        if str(seat.id) == seat_id and not seat.is_person:
            return seat
    raise NotPossible(_("That player has already left."))


def _level(level: str) -> str:
    if level not in LEVELS:
        raise Malformed(_("Choose one of the listed levels."))
    return level
