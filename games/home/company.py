"""The part of the home page that changes: who there is to play with."""

from collections import defaultdict
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q
from django.utils.safestring import SafeString

from accounts.names import initials
from games import words
from games.board.fragments import render
from games.clubs import membership, playing
from games.live import pages
from games.models import Entrant, Seat, Table, Tournament
from games.online import queue
from games.words.rule_words import rules_name
from rules_engine import Rules

LISTED_SHOWN = 8


def topics(key: str, identity: str | None) -> list[str]:
    clubs = membership.memberships(identity).values_list("club", flat=True)
    return [pages.HOME, *map(membership.topic, clubs)]


def draw(key: str, identity: str | None) -> SafeString:
    clubs = [member.club for member in membership.memberships(identity).order_by("pk")]
    at_table = defaultdict(list)
    for club, name in playing.seats_taken([c.pk for c in clubs]).values_list("table__club", "name"):
        at_table[club].append(words.isolated(name))
    entered = Entrant.objects.filter(
        player__identity=identity or "", status__in=[Entrant.Status.IN, Entrant.Status.AWAY]
    )
    mine = Q(organiser__identity=identity or "") | Q(pk__in=entered.values("tournament"))
    running = Tournament.objects.filter(mine).exclude(status=Tournament.Status.ENDED)
    context = {
        "identity": identity,
        "clubs": [(club, words.listed(at_table[club.pk])) for club in clubs],
        "tournaments": running.select_related("organiser"),
        "waiting": queue.waiting().exclude(player__identity=identity).count(),
        "listed": _listed(identity),
    }
    return render("home/company.html", context)


def _listed(identity: str | None) -> list[dict[str, Any]]:
    """Other people's listed tables with a free seat, and with someone there to play."""
    seats = Seat.objects.filter(table=OuterRef("pk"))
    rows = (
        Table.objects.filter(listed=True, status=Table.Status.WAITING)
        .filter(Exists(seats.filter(present_until__isnull=False)))
        .exclude(Exists(seats.filter(position=OuterRef("size") - 1)))
        .exclude(Exists(seats.filter(player__identity=identity)))
        .prefetch_related(Prefetch("seats", Seat.objects.order_by("position")))
        .order_by("-created_at")
    )
    return [
        {
            "key": row.key,
            "rules": rules_name(Rules(**row.rules)),
            "players": row.size,
            "seated": len(row.seats.all()),
            "initials": [initials(seat.name) for seat in row.seats.all() if not seat.level],
        }
        for row in rows[:LISTED_SHOWN]
        if identity not in row.barred
    ]
