"""Taking and giving up seats. Each runs inside `tables.editing`."""

from dataclasses import replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games import tables
from games.models import Announcement, Result, Score, Seat, Table
from games.models.membership import REMOVED
from games.tables import events, matches
from games.tables.refusals import NotPossible
from games.tables.snapshot import Sitter, Snapshot
from games.words import aliases
from rules_engine.rules import MAX_PLAYERS

STAND_IN = "normal"  # the level that plays for someone who has left, is away or is out of time
_EMPTIED = {"ready": False, "is_host": False, "absent_since": None, "present_until": None}


def add(table: Snapshot, **columns: Any) -> Seat:
    """In the waiting room."""
    if len(table.seats) >= table.size:
        raise NotPossible(_("Every seat at this table is taken."))
    return Seat.objects.create(table_id=table.id, position=len(table.seats), **columns)


def make_room(table: Snapshot, most: int = 0) -> Snapshot:
    """For one more person in the waiting room: a CPU gives way, or it grows to `most` seats."""
    if len(table.seats) < table.size:
        return table
    if cpus := [seat for seat in table.seats if not seat.is_person]:
        Seat.objects.filter(pk=cpus[-1].id).delete()
        close_gaps(table)
    elif table.size < most:
        tables.update(table, size=table.size + 1)
    return tables.reload(table.key)


def reopen(table: Snapshot, staying: list[Sitter]) -> None:
    """Back to the waiting room after a match, where any latecomers sit down."""
    gone = [seat for seat in table.people if seat not in staying]
    vacate_all(table, gone, Announcement.Kind.LEFT)
    Seat.objects.filter(table_id=table.id, stands_in=True).delete()
    close_gaps(table)
    tables.update(table, status=Table.Status.WAITING, game=None)
    for late in table.latecomers:
        room = make_room(tables.reload(table.key), MAX_PLAYERS)
        if len(room.seats) < room.size:
            seat = Seat.objects.filter(pk=late.id)
            seat.update(position=len(room.seats), absent_since=timezone.now())
    Seat.objects.waiting().filter(table_id=table.id).delete()
    room = tables.reload(table.key)
    host = best_host(room.people) if room.people else None
    has_one = any(seat.is_host for seat in room.people)
    if host and not host.is_host and (not has_one or (host.is_opener and host.is_here)):
        make_host(room, host)


def give_back(table: Snapshot, player_id: int) -> None:
    """The seat that a CPU took over from this person, in their match or at its result."""
    news = Announcement.objects.filter(table_id=table.id, player=player_id)
    news.filter(kind=Announcement.Kind.REMOVED).delete()
    Seat.objects.waiting().filter(table_id=table.id, player=player_id).delete()
    if table.deal is None or not table.may_go_on:
        return
    result = Result.objects.filter(game_id=table.deal.id, player=player_id)
    # A second stand-in bears their name if they also sat here as a guest, and logged in.
    named = Seat.objects.filter(table_id=table.id, stands_in=True, named_after=player_id)
    seats = named.filter(position__in=result.values("position"))
    if not (seat := seats.first()):
        return
    person = {"player": player_id, "level": "", "stands_in": False, "named_after": None}
    seats.update(absent_since=timezone.now(), **person)
    if table.is_playing:
        result.update(abandoned=False)
    if table.in_match:
        Score.objects.filter(match_id=table.deal.match_id, player=player_id).update(abandoned=False)
    announce(table, player_id, seat.name, Announcement.Kind.BACK)


def vacate(table: Snapshot, seat: Sitter, why: str = Announcement.Kind.LEFT) -> None:
    """Free a seat in the waiting room; after that, hand it to a CPU."""
    others = [person for person in table.people if person != seat]
    if not others:
        _close(table)
        if not table.kind.has_company:
            return
    _announce(table, seat, why)
    row = Seat.objects.filter(pk=seat.id)
    if not row.filter(status=REMOVED).update(position=None, **_EMPTIED):
        row.delete()
    if table.status == Table.Status.WAITING:
        close_gaps(table)
    else:
        _give_up_the_match(table, seat, removed=why == Announcement.Kind.REMOVED)
        stand_in = taken_over_from(seat.player_id)
        Seat.objects.create(table_id=table.id, position=seat.position, name=seat.name, **stand_in)
    if seat.is_host and others:
        make_host(table, best_host(others))


def taken_over_from(player_id: int | None) -> dict[str, Any]:
    """The columns of a seat in which a CPU stands in."""
    cpu = {"level": STAND_IN, "stands_in": True, "named_after_id": player_id}
    return cpu | _EMPTIED | {"player": None, "asked_by": None}


def vacate_all(table: Snapshot, seats: list[Sitter], why: str) -> None:
    """The host goes last, so that the table passes to someone who stays."""
    for seat in sorted(seats, key=lambda seat: seat.is_host):
        vacate(table, seat, why)
        table = replace(table, seats=tuple(other for other in table.seats if other != seat))


def drop(table: Snapshot, player: Player) -> None:
    """Whether they are seated, waiting or removed."""
    if seat := table.seat_of(player.identity):
        vacate(table, seat)
    Seat.objects.filter(table_id=table.id, player=player, position=None).delete()


def best_host(people: list[Sitter]) -> Sitter:
    return min(
        people,
        key=lambda seat: (not seat.is_here, seat.timing_out, not seat.is_opener, bool(seat.keeper)),
    )


def make_host(table: Snapshot, seat: Sitter) -> None:
    Seat.objects.filter(table_id=table.id, is_host=True).update(is_host=False)
    Seat.objects.filter(pk=seat.id).update(is_host=True)
    _announce(table, seat, Announcement.Kind.HOST)


def close_gaps(table: Snapshot) -> None:
    """Positions are the engine's seat numbers, so they run from 0 without a gap."""
    seats = Seat.objects.taken().filter(table_id=table.id).order_by("position")
    for position, seat in enumerate(seats):
        if seat.position != position:
            Seat.objects.filter(pk=seat.pk).update(position=position)


def _announce(table: Snapshot, seat: Sitter, kind: str) -> None:
    if seat.player_id:
        label = table.labels[table.seats.index(seat)]
        announce(table, seat.player_id, seat.name if aliases.is_alias(seat.name) else label, kind)


def announce(table: Snapshot, player_id: int, name: str, kind: str) -> None:
    Announcement.objects.create(table_id=table.id, kind=kind, player_id=player_id, name=name)


def _close(table: Snapshot) -> None:
    if table.only_cpus_left and table.in_last_game:
        tables.update(table, skipping=True)  # every person's place is earned, so play it out
    elif table.status != Table.Status.FINISHED:
        matches.abandon(table)


def _give_up_the_match(table: Snapshot, seat: Sitter, removed: bool) -> None:
    """Whatever was still undecided for this person counts as abandoned."""
    if table.deal is None or not table.in_match:
        return
    # Where cards are covered, an empty hand has no place yet, but nothing is left to decide.
    state = table.deal.game.seats[seat.position]
    undecided = state.place is None and state.cards > 0
    if undecided:
        Result.objects.filter(game_id=table.deal.id, position=seat.position).update(abandoned=True)
        events.seat_given_up.send(Table, table=table, seat=seat, removed=removed)
    if undecided or not table.in_last_game:
        scores = Score.objects.filter(match_id=table.deal.match_id, position=seat.position)
        scores.update(abandoned=True)
