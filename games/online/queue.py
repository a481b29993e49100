"""The queue. Someone is in it only while a page of theirs keeps saying so."""

import random
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.live.topics import topic
from games.models import Seat, Table, Waiter
from games.tables import opening
from games.tables.kinds import Kind
from rules_engine import Rules

SEATS, TIMER, LEVEL = 4, 20, "normal"
DESERTED_AFTER = timedelta(minutes=10)  # without a move
PATIENCE = timedelta(seconds=15)
LEASE = timedelta(seconds=4)
RELOAD = timedelta(seconds=60)  # a page that is back within this is still in the queue


class Online(Kind):
    name = "online"
    has_company = among_strangers = hurries = True
    has_host = False


class Waiting(NamedTuple):
    identity: str
    face: str
    since: datetime


def waiting() -> QuerySet[Waiter]:
    return Waiter.objects.filter(table=None, here_until__gt=timezone.now()).order_by("joined_at")


@topic(every=1)  # a lease runs out with no write
def line(key: None) -> tuple[Waiting, ...]:
    rows = waiting().values_list("player__identity", "player__face", "joined_at")
    return tuple(map(Waiting._make, rows))


def table_of(identity: str | None) -> str | None:
    """The key of the game that the queue gave this person, while they have a seat in it."""
    rows = Waiter.objects.filter(
        player__identity=identity,
        table__status=Table.Status.PLAYING,
        table__seats__player__identity=identity,
        table__turn_started_at__gt=timezone.now() - DESERTED_AFTER,
    )
    return rows.values_list("table__key", flat=True).first()


given_table = topic(every=2)(table_of)


def join(player: Player) -> None:
    with transaction.atomic():
        opening.one_at_a_time(player)
        list(Waiter.objects.select_for_update().filter(player=player))  # it may be being seated
        if table_of(player.identity) or stay(player.identity):
            return  # a double click, or another tab
        now = timezone.now()
        fresh = {"joined_at": now, "here_until": now + LEASE, "table": None}
        Waiter.objects.update_or_create(player=player, defaults=fresh)
        line.changed()
    seat_those_due()


def stay(identity: str | None) -> bool:
    """Renew this person's place, if they have one."""
    return bool(renew([identity or ""]))


def renew(identities: Collection[str]) -> int:
    now = timezone.now()
    theirs = Waiter.objects.filter(
        player__identity__in=identities, table=None, here_until__gt=now - RELOAD
    )
    leases = list(theirs.values_list("here_until", flat=True))
    renewed = theirs.update(here_until=now + LEASE) if leases else 0
    if any(until <= now for until in leases):
        line.changed()
    return renewed


def step_away(identity: str | None) -> None:
    """A page has closed. Another tab, or a reload, brings them back."""
    if waiting().filter(player__identity=identity).update(here_until=timezone.now()):
        line.changed()


def leave(identity: str | None) -> None:
    mine = Waiter.objects.filter(player__identity=identity, table=None)
    if mine.exists():  # or a stray request would take the write lock, and tell every page
        mine.delete()
        line.changed()


def seat_those_due(hurried_by: str | None = None) -> None:
    """Someone who is alone need not wait their time out."""

    def are_due(first: list[Waiter]) -> bool:
        if not first:
            return False
        is_hurried = len(first) == 1 and first[0].player.identity == hurried_by
        has_waited = abs(timezone.now() - first[0].joined_at) >= PATIENCE
        return len(first) == SEATS or has_waited or is_hurried

    def queue() -> QuerySet[Waiter]:
        return waiting().select_related("player")

    while are_due(list(queue()[:SEATS])):
        with transaction.atomic():
            first = list(queue().select_for_update(of=["self"])[:SEATS])
            if are_due(first):
                _seat(first)


def _seat(people: list[Waiter]) -> None:
    now = timezone.now()
    seats = [Seat(player=each.player, absent_since=now) for each in people]
    seats += [Seat(level=LEVEL) for _ in range(SEATS - len(people))]
    random.shuffle(seats)
    key = opening.open_table(Online, Rules(), seats, timer=TIMER)
    seated = Waiter.objects.filter(pk__in=[each.pk for each in people])
    seated.update(table=Table.objects.get(key=key))
    for each in people:
        given_table.changed(each.player.identity)
    line.changed()
