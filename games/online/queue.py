"""The queue. Someone is in it only while a page of theirs keeps saying so."""

import random
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.live import pages
from games.models import Seat, Table, Waiter
from games.tables import opening
from rules_engine import Rules

SEATS, TIMER, LEVEL = 4, 20, "normal"
PATIENCE = timedelta(seconds=15)
LEASE = timedelta(seconds=4)
RELOAD = timedelta(seconds=20)  # a page that is back within this is still in the queue


def waiting() -> QuerySet[Waiter]:
    return Waiter.objects.filter(table=None, here_until__gt=timezone.now()).order_by("joined_at")


def table_of(identity: str | None) -> str | None:
    """The key of the game that the queue gave this person, while they have a seat in it."""
    rows = Waiter.objects.filter(
        player__identity=identity,
        table__status=Table.Status.PLAYING,
        table__seats__player__identity=identity,
    )
    return rows.values_list("table__key", flat=True).first()


def join(player: Player, name: str) -> None:
    with transaction.atomic():
        opening.one_at_a_time(player)
        list(Waiter.objects.select_for_update().filter(player=player))  # it may be being seated
        if table_of(player.identity) or stay(player.identity):
            return  # a double click, or another tab
        now = timezone.now()
        fresh = {"name": name, "joined_at": now, "here_until": now + LEASE, "table": None}
        Waiter.objects.update_or_create(player=player, defaults=fresh)
        pages.changed(pages.HOME)
    seat_those_due()


def stay(identity: str | None) -> bool:
    """Renew this person's place, if they have one."""
    now = timezone.now()
    mine = Waiter.objects.filter(player__identity=identity, table=None, here_until__gt=now - RELOAD)
    if (until := mine.values_list("here_until", flat=True).first()) and until <= now:
        pages.changed(pages.HOME)
    return bool(until and mine.update(here_until=now + LEASE))


def step_away(identity: str | None) -> None:
    """A page has closed. Another tab, or a reload, brings them back."""
    Waiter.objects.filter(player__identity=identity, table=None).update(here_until=timezone.now())
    pages.changed(pages.HOME)


def leave(identity: str | None) -> None:
    Waiter.objects.filter(player__identity=identity, table=None).delete()
    pages.changed(pages.HOME)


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
    seats = [Seat(player=each.player, name=each.name, absent_since=now) for each in people]
    seats += [Seat(level=LEVEL) for _ in range(SEATS - len(people))]
    random.shuffle(seats)
    key = opening.open_table(Table.Kind.FRIENDS, Rules(), seats, hosted=False, timer=TIMER)
    seated = Waiter.objects.filter(pk__in=[each.pk for each in people])
    seated.update(table=Table.objects.get(key=key))
    pages.changed(pages.HOME)
