"""Who is connected to a table of friends.

A seat is present while its lease runs. Every process renews the leases of the seats that it has
a socket for or has just heard from, and ends any lease that has run out. So tabs, polling, reloads
and servers that die need no counting.
"""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from django import db
from django.db import transaction
from django.utils import timezone

from games import tables
from games.capacity import background
from games.models import Seat, Table
from games.tables import seating
from games.tables.snapshot import Sitter, Snapshot

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1.5
LEASE = timedelta(seconds=6)
GRACE_SECONDS = 20

_sockets: Counter[int] = Counter()  # by seat id; touched only on the loop
_heard: set[int] = set()  # seat ids, since the last beat


def move_socket(from_seat: int | None, to_seat: int | None) -> None:
    if to_seat is not None:
        _sockets[to_seat] += 1
    if from_seat is not None:
        _sockets[from_seat] -= 1
        if not _sockets[from_seat]:
            del _sockets[from_seat]


def heard_from(table: Snapshot, identity: str | None) -> Snapshot:
    """Count a request or a socket as presence. Returns the table as that leaves it."""
    seats = table.seats_at(identity) if table.kind.has_company else []
    _heard.update(seat.id for seat in seats)
    if all(seat.is_here for seat in seats):
        return table
    for seat in seats:
        _arrive(table.key, seat)
    return tables.current(table.key)


def end_leases(before: datetime) -> None:
    lapsed = Seat.objects.filter(present_until__lt=before)
    for key in set(lapsed.values_list("table__key", flat=True)):
        with suppress(Table.DoesNotExist), tables.editing(key) as table:
            for seat in lapsed.filter(table_id=table.id):
                assert seat.present_until
                seat.absent_since, seat.present_until = seat.present_until - LEASE, None
                seat.save(update_fields=["absent_since", "present_until"])


async def keep_beating() -> None:
    beaten_at = lenient_until = time.monotonic()
    while True:
        await asyncio.sleep(BEAT_SECONDS)
        # When this process has stalled, people's silence is its own doing. Marking them all away,
        # and then back, would be enough work to stall it again.
        since, beaten_at = time.monotonic() - beaten_at, time.monotonic()
        if since > 2 * BEAT_SECONDS:
            lenient_until = beaten_at + GRACE_SECONDS
        here = {*_sockets, *(_heard.pop() for _ in range(len(_heard)))}
        try:
            await background.database(_beat, here, beaten_at < lenient_until, move=True)
        except db.Error as error:
            logger.warning("Could not record who is connected: %s", error)
        except Exception:
            logger.exception("Could not record who is connected")


def _beat(here: set[int], is_lenient: bool = False) -> None:
    now = timezone.now()
    if here:
        # Skip locked seats, since waiting could deadlock. Their leases last until the next beat.
        present = Seat.objects.filter(pk__in=here, present_until__isnull=False)
        with transaction.atomic():
            free = present.select_for_update(skip_locked=True).values("pk")
            Seat.objects.filter(pk__in=free).update(present_until=now + LEASE)
    # A lease that runs too far ahead was given before the clock was set back.
    if (ahead := Seat.objects.filter(present_until__gt=now + 2 * LEASE)).exists():
        ahead.update(present_until=now + LEASE)
    if not is_lenient:
        end_leases(now)


@transaction.atomic
def _arrive(key: str, seat: Sitter) -> None:
    table, now = tables.claim(key), timezone.now()
    people = Seat.objects.taken().filter(table_id=table.id, level="")
    if table.is_paused:
        # Restart the clocks, so that time spent paused costs nobody a turn or a seat.
        tables.update(table, turn_started_at=now)
        people.exclude(absent_since=None).update(absent_since=now)
    if table.skipping and table.is_playing and not table.only_cpus_left:
        tables.update(table, skipping=False)  # it was being played out, for want of anyone
    people.filter(pk=seat.id).update(absent_since=None, present_until=now + LEASE)
    back = table.seat_of(seat.identity)
    if back and back.is_opener and not back.is_host and table.status == Table.Status.WAITING:
        seating.make_host(table, back)
    if table.is_playing and not (table.is_paused or table.skipping) and seat in table.seats:
        # Nothing else has changed. A whole class arrives at once, so save reading it back.
        seats = (replace(each, absent_since=None) if each == seat else each for each in table.seats)
        tables.publish_edit(table, replace(table, seats=tuple(seats)))
    else:
        tables.publish_edit(table)
