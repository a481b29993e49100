"""What a seated person can do at a table besides moving."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.preferences import Pace
from games import tables
from games.models import Announcement, Seat
from games.tables import matches, seating
from games.tables.refusals import Malformed, NotAllowed, NotPossible
from games.tables.snapshot import Sitter, Snapshot


@transaction.atomic
def next_game(key: str, identity: str | None) -> None:
    """Say that this person is ready for the next game, or for a rematch."""
    table = tables.claim(key)
    seat = seated(table, identity)
    if not table.may_go_on:
        raise NotAllowed(table.kind.no_rematch or _("This table is closed."))
    if not table.awaits_next_game or seat.ready:
        tables.publish_edit(table, table)  # a double click, or another tab
        return
    if not any(other.ready for other in table.people):
        # The wait for the others runs from now.
        table = replace(table, turn_started_at=timezone.now())
        tables.update(table, turn_started_at=table.turn_started_at)
    ids = [each.id for each in table.seats_at(identity)]
    Seat.objects.filter(pk__in=ids).update(ready=True, timing_out=False)
    seats = (replace(s, ready=True, timing_out=False) if s.id in ids else s for s in table.seats)
    table = replace(table, seats=tuple(seats))
    if all(other.ready for other in table.seats if other.is_here):
        _deal_again(table)
        tables.publish_edit(table)
    else:
        tables.publish_edit(table, table)


def deal_for_those_here(seen: Snapshot) -> None:
    """The last person who was not ready has gone, or the time to get ready is up."""
    with tables.editing(seen.key, seen) as table:
        _deal_again(table)


def _deal_again(table: Snapshot) -> None:
    """Starting a match is agreeing to all of its games, but not to another match."""
    if not table.in_match and table.latecomers:
        # To the waiting room, where the host can see whether they are still here.
        seating.reopen(table, [seat for seat in table.people if seat.ready or seat.is_here])
        return
    if not table.in_match:
        unwilling = [seat for seat in table.people if not seat.ready]
        seating.vacate_all(table, unwilling, Announcement.Kind.SAT_OUT)
    matches.go_on(table)


def replace_absent_host(seen: Snapshot) -> None:
    with tables.editing(seen.key, seen) as table:
        seating.make_host(table, seating.best_host(table.people))


def skip_to_result(key: str, identity: str | None) -> None:
    with tables.editing(key) as table:
        seated(table, identity)
        if table.is_playing and not table.only_cpus_left:
            raise NotPossible(_("You can skip to the result once only CPUs are left playing."))
        tables.update(table, skipping=True)


def set_pace(key: str, identity: str | None, pace: str) -> None:
    with tables.editing(key) as table:
        hosting(table, identity)
        if pace not in Pace.values:
            raise Malformed(_("The pace can be slow, normal or fast."))
        tables.update(table, pace=pace)


def leave(key: str, identity: str | None) -> None:
    with tables.editing(key) as table:
        seated(table, identity)
        if any(seat.is_opener for seat in table.seats_at(identity)):
            tables.update(table, opener=None)
        seating.vacate_all(table, table.seats_at(identity), Announcement.Kind.LEFT)


def seated(table: Snapshot, identity: str | None) -> Sitter:
    seat = table.seat_of(table.speaker(identity))
    if seat is None:
        raise NotAllowed(_("You have no seat at this table."))
    return seat


def hosting(table: Snapshot, identity: str | None) -> Sitter:
    seat = seated(table, identity)
    if not seat.is_host:
        raise NotAllowed(_("Only the host can do that."))
    return seat
