"""What the server owes a table, and when. All of it follows from what is stored."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings

from accounts.preferences import Pace
from games.models import Move
from games.snapshot import Snapshot

PACE_SECONDS: dict[str, float] = {Pace.SLOW: 1.9, Pace.NORMAL: 1.0, Pace.FAST: 0.4}


@dataclass(frozen=True)
class Duty:
    """A move to make for the seat whose turn it is."""

    due: datetime
    level: str
    by: str


def next_duty(table: Snapshot) -> Duty | None:
    seat = table.to_move
    if seat is None or seat.is_person:
        return None
    return Duty(table.turn_started_at + _cpu_pause(table), seat.level, Move.By.CPU)


def _cpu_pause(table: Snapshot) -> timedelta:
    if table.skipping:
        return timedelta()
    fixed = settings.SEVENS_CPU_DELAY
    return timedelta(seconds=PACE_SECONDS[table.pace] if fixed is None else fixed)
