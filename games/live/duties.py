"""What the server owes a table, and when. All of it follows from what is stored."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from accounts.preferences import Pace
from games.models import Move
from games.tables import actions
from games.tables.seating import STAND_IN
from games.tables.snapshot import Sitter, Snapshot
from rules_engine import STOP

PACE_SECONDS: dict[str, float] = {Pace.SLOW: 1.9, Pace.NORMAL: 1.0, Pace.FAST: 0.4}
SHORT_TIMER = 5


@dataclass(frozen=True)
class MoveDuty:
    """A move to make for the seat whose turn it is."""

    due: datetime
    level: str
    by: str


@dataclass(frozen=True)
class TableDuty:
    due: datetime
    change: Callable[[Snapshot], None]


Duty = MoveDuty | TableDuty


def next_duty(table: Snapshot) -> Duty | None:
    if table.frozen or (table.is_paused and not table.skipping):
        return None
    return min(_duties(table), key=lambda duty: duty.due, default=None)


def given_up_at(seat: Sitter) -> datetime | None:
    """When the table stops waiting for someone who is away."""
    away = timedelta(seconds=settings.SEVENS_AWAY_SECONDS)
    return seat.absent_since and _past(seat.absent_since) + away


def deadline(table: Snapshot) -> datetime | None:
    """When the table stops waiting for a person: for their move, or to be ready for a deal."""
    if not table.kind.has_company or table.is_paused:
        return None
    if table.to_move:
        return min((duty.due for duty in _moves(table) if duty.by != Move.By.CPU), default=None)
    if table.timer and table.awaits_next_game and any(seat.ready for seat in table.people):
        return _past(table.turn_started_at) + timedelta(seconds=table.timer)
    return None


def _past(moment: datetime) -> datetime:
    """A stored moment lies ahead once the clock has been set back."""
    return min(moment, timezone.now())


def _moves(table: Snapshot) -> Iterator[MoveDuty]:
    if table.rules.extra_play and _can_only_stop(table):
        # As a CPU's move, so that neither the clock nor the log tells the others.
        yield MoveDuty(_past(table.turn_started_at) + _cpu_pause(table), STAND_IN, Move.By.CPU)
    if (seat := table.to_move) and (table.timer or not seat.is_here):
        started = _past(table.turn_started_at)
        if not seat.is_person:
            yield MoveDuty(started + _cpu_pause(table), seat.level, Move.By.CPU)
        elif table.timer:
            seconds = SHORT_TIMER if _is_holding_up(table, seat) else table.timer
            yield MoveDuty(started + timedelta(seconds=seconds), STAND_IN, Move.By.TIMER)
        if gone := given_up_at(seat):
            yield MoveDuty(max(gone, started + _cpu_pause(table)), STAND_IN, Move.By.COVER)


def _can_only_stop(table: Snapshot) -> bool:
    if not (table.deal and table.to_move and table.to_move.is_person):
        return False
    return table.deal.game.legal_moves() == (STOP,)


def _is_holding_up(table: Snapshot, seat: Sitter) -> bool:
    """Their last two turns ran out of time, at a table with no host to remove them."""
    if not seat.timing_out or not table.kind.hurries or table.deal is None:
        return False
    return table.deal.makers(seat.position)[-2:] == [Move.By.TIMER] * 2


def _duties(table: Snapshot) -> Iterator[Duty]:
    yield from _moves(table)
    if table.everyone_here_is_ready:
        yield TableDuty(_past(table.turn_started_at), actions.deal_for_those_here)
    elif table.awaits_next_game and (due := deadline(table)):
        yield TableDuty(due, actions.deal_for_those_here)
    for seat in table.people:
        if seat.is_host and (gone := given_up_at(seat)) and not table.is_paused:
            yield TableDuty(gone, actions.replace_absent_host)


def _cpu_pause(table: Snapshot) -> timedelta:
    if table.skipping:
        return timedelta()
    fixed = settings.SEVENS_CPU_DELAY
    return timedelta(seconds=PACE_SECONDS[table.pace] if fixed is None else fixed)
