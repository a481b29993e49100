"""Dealing a round, in steps that each run inside `locking.editing`.

One transaction for thirty tables would hold up every other game. So each table is made by itself,
belonging to nobody, and a last short step gives all of them to their players at once. The plan is
stored, so any process carries on after a crash.
"""

import random
import secrets
from collections import defaultdict
from itertools import combinations
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import timezone

from games import tables
from games.models import Entrant, Match, Result, Score, Seat, Sitting, Table, Tournament
from games.tables import matches, opening, seating
from games.tournaments.kind import TournamentTable
from games.tournaments.seating import SEATS, arrange
from games.tournaments.standings import standings
from rules_engine import Rules

LEVEL = "normal"  # of the CPUs in spare seats


def plan(tournament: Tournament) -> None:
    present = tournament.entrants.filter(status=Entrant.Status.IN).exclude(player=None).in_bulk()
    if not present:
        tournament.paused = tournament.deserted = True
        return
    totals = {line.entrant_id: line.total for line in standings(tournament)}
    ranked = sorted(present, key=lambda pk: (-totals[pk], random.random()))
    first = secrets.randbelow(SEATS)
    hands = matches.shuffled(Rules(**tournament.rules), SEATS, first)
    tournament.plan = {
        "start": {"hands": hands, "first": first, "seed": secrets.token_hex(16)},
        "groups": [random.sample(group, len(group)) for group in arrange(ranked, _met(tournament))],
    }


def step(tournament: Tournament) -> None:
    assert tournament.plan
    if tournament.plan["groups"]:
        _make_table(tournament, tournament.plan["groups"].pop(0), tournament.plan["start"])
    else:
        _give_out(tournament)


def discard_one(tournament: Tournament) -> bool:
    """A table of a round that will not now begin. Returns whether there was one."""
    if table := Table.objects.filter(pk__in=_unplayed(tournament).values("table")).first():
        table.sittings.all().delete()
        Match.objects.filter(table=table).delete()
        table.delete()
    return table is not None


def _make_table(tournament: Tournament, group: list[int], start: dict[str, object]) -> None:
    people, now = tournament.entrants.in_bulk(group), timezone.now()
    # CPUs take the last seats at every table, so that people are compared with people.
    seats = [Seat(name=people[pk].name, absent_since=now) for pk in group]
    seats += [Seat(level=LEVEL) for _ in range(SEATS - len(group))]
    rules, timer = Rules(**tournament.rules), tournament.timer
    opening.open_table(TournamentTable, rules, seats, start=start, timer=timer)
    Sitting.objects.bulk_create(
        Sitting(entrant_id=pk, round=tournament.round + 1, table=seats[n].table, position=n)
        for n, pk in enumerate(group)
    )


def _give_out(tournament: Tournament) -> None:
    sittings, now = _unplayed(tournament), timezone.now()
    made = list(sittings.values_list("table", flat=True).distinct())
    Table.objects.filter(pk__in=made).update(
        tournament=tournament, club=tournament.club_id, revision=F("revision") + 1
    )
    Seat.objects.filter(table__in=made, level="").update(absent_since=now)
    # An update cannot refer to a joined table, so each kind of row names its own way to a sitting.
    rows: QuerySet[Any]
    for rows, own, sittings_way in (
        (Seat.objects.filter(table__in=made), "table", "table"),
        (Score.objects.filter(match__table__in=made), "match", "table__game__match"),
        (Result.objects.filter(game__match__table__in=made), "game", "table__game"),
    ):
        theirs = sittings.filter(**{sittings_way: OuterRef(own)}, position=OuterRef("position"))
        rows.update(player=Subquery(theirs.values("entrant__player")))
        if own != "game":  # someone may have been renamed meanwhile
            label = {"name": Subquery(theirs.values("entrant__name"))}
            rows.exclude(player=None).update(**label)
    # Someone who went while the tables were being made.
    gone = sittings.exclude(entrant__status=Entrant.Status.IN)
    for key, position in gone.values_list("table__key", "position"):
        with tables.editing(key) as table:
            seating.vacate(table, table.seats[position])
    tournament.status, tournament.plan = Tournament.Status.PLAYING, None
    tournament.round += 1


def _unplayed(tournament: Tournament) -> QuerySet[Sitting]:
    return Sitting.objects.filter(entrant__tournament=tournament, round=tournament.round + 1)


def _met(tournament: Tournament) -> set[frozenset[int]]:
    company = defaultdict(list)
    for table, entrant in Sitting.objects.filter(table__tournament=tournament).values_list(
        "table", "entrant"
    ):
        company[table].append(entrant)
    return {frozenset(pair) for people in company.values() for pair in combinations(people, 2)}
