"""Dealing, pausing and closing rounds. All but `keep_going` run inside `locking.editing`."""

import random
import secrets
import time
from collections import defaultdict
from datetime import timedelta
from itertools import combinations

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import tables
from games.live import runner
from games.models import Entrant, Result, Seat, Sitting, Table, Tournament
from games.tables import matches, opening
from games.tables.refusals import NotPossible
from games.tournaments import locking
from games.tournaments.seating import SEATS, arrange
from games.tournaments.standings import score, standings
from rules_engine import Rules

LEVEL = "normal"  # of the CPUs in spare seats
KEPT_OPEN = timedelta(days=7)

GATHERING, PLAYING, BETWEEN_ROUNDS, ENDED = Tournament.Status

_started_at = time.monotonic()


def start(tournament: Tournament) -> None:
    if tournament.status != GATHERING:
        return  # a double click, or another tab
    if tournament.entrants.filter(status=Entrant.Status.IN).count() < SEATS:
        raise NotPossible(_("A tournament needs at least four players."))
    _deal(tournament)


def set_paused(tournament: Tournament, paused: bool) -> None:
    if tournament.status not in (PLAYING, BETWEEN_ROUNDS) or tournament.paused == paused:
        return
    tournament.paused = paused
    if tournament.status == BETWEEN_ROUNDS:
        tournament.next_round_at = timezone.now() + _break() / 3
    for key in keys_in_play(tournament):
        with tables.editing(key) as table:
            tables.update(table, frozen=paused, turn_started_at=timezone.now())


def end(tournament: Tournament) -> None:
    """A round that is still being played does not count."""
    if tournament.status == PLAYING and not in_play(tournament).exists():
        _score_round(tournament)
    for key in keys_in_play(tournament):
        with tables.editing(key) as table:
            if table.is_playing:
                tables.update(table, frozen=False)
                matches.abandon(table)
    tournament.status, tournament.code, tournament.paused = ENDED, "", False


def in_play(tournament: Tournament) -> QuerySet[Table]:
    return tournament.tables.filter(status=Table.Status.PLAYING)


def keys_in_play(tournament: Tournament) -> list[str]:
    return list(in_play(tournament).order_by("pk").values_list("key", flat=True))


def keep_going() -> None:
    """Whatever is due in any tournament. It needs nobody's page to be open."""
    for seen in Tournament.objects.filter(status__in=[PLAYING, BETWEEN_ROUNDS], paused=False):
        if _is_due(seen):
            with locking.editing(seen.key) as tournament:
                if _is_due(tournament):
                    (_close if tournament.status == PLAYING else _deal)(tournament)
        elif seen.status == PLAYING:
            _play_out_deserted(seen)


def end_forgotten() -> None:
    """So that their codes are free again."""
    old = Tournament.objects.exclude(status=ENDED).filter(created_at__lt=timezone.now() - KEPT_OPEN)
    for key in list(old.exclude(status=PLAYING, paused=False).values_list("key", flat=True)):
        with locking.editing(key) as tournament:
            end(tournament)


def _break() -> timedelta:
    return timedelta(seconds=settings.SEVENS_BREAK_SECONDS)


def _is_due(tournament: Tournament) -> bool:
    if tournament.paused:
        return False
    if tournament.status == BETWEEN_ROUNDS and tournament.next_round_at:
        # A time further off than two breaks was set before the clock was put back.
        return not timedelta() < tournament.next_round_at - timezone.now() < 2 * _break()
    return tournament.status == PLAYING and not in_play(tournament).exists()


def _deal(tournament: Tournament) -> None:
    present = tournament.entrants.filter(status=Entrant.Status.IN).exclude(player=None).in_bulk()
    if not present:
        tournament.paused = True
        return
    totals = {line.entrant_id: line.total for line in standings(tournament)}
    ranked = sorted(present, key=lambda pk: (-totals[pk], random.random()))
    rules, first = Rules(**tournament.rules), secrets.randbelow(SEATS)
    hands = matches.shuffled(rules, SEATS, first)
    shared = {
        "start": {"hands": hands, "first": first, "seed": secrets.token_hex(16)},
        "timer": tournament.timer,
        "tournament": tournament,
        "club_id": tournament.club_id,
    }
    tournament.status, tournament.round = PLAYING, tournament.round + 1
    now, sittings = timezone.now(), []
    for group in arrange(ranked, _met(tournament)):
        # CPUs take the last seats at every table, so that people are compared with people.
        people = [present[pk] for pk in random.sample(group, len(group))]
        seats = [Seat(player_id=p.player_id, name=p.name, absent_since=now) for p in people]
        seats += [Seat(level=LEVEL) for _ in range(SEATS - len(people))]
        opening.open_table(Table.Kind.FRIENDS, rules, seats, wait=False, hosted=False, **shared)
        sittings += [
            Sitting(entrant=entrant, round=tournament.round, table=seats[n].table, position=n)
            for n, entrant in enumerate(people)
        ]
    Sitting.objects.bulk_create(sittings)


def _met(tournament: Tournament) -> set[frozenset[int]]:
    company = defaultdict(list)
    for table, entrant in Sitting.objects.filter(table__tournament=tournament).values_list(
        "table", "entrant"
    ):
        company[table].append(entrant)
    return {frozenset(pair) for people in company.values() for pair in combinations(people, 2)}


def _close(tournament: Tournament) -> None:
    if tournament.round >= tournament.rounds:
        end(tournament)
        return
    _score_round(tournament)
    tournament.status, tournament.next_round_at = BETWEEN_ROUNDS, timezone.now() + _break()


def _score_round(tournament: Tournament) -> None:
    """Nothing for someone who left, or for whom the computer made most of the moves."""
    rows = Sitting.objects.filter(entrant__tournament=tournament, round=tournament.round)
    sittings = list(rows.select_related("table__game"))
    games = {each.table_id: each.table.game for each in sittings if each.table.game}
    found = Result.objects.filter(game__in=games.values())
    results = {(result.game_id, result.position): result for result in found}
    missed = []
    for sitting in sittings:
        game = games[sitting.table_id]
        mine = results[game.pk, sitting.position]
        if mine.place is None or mine.points is None or mine.stood_in:
            sitting.score = 0
            missed.append(sitting.entrant_id)
        elif len(games) == 1:
            places = [place for n, place in enumerate(game.places) if n != sitting.position]
            # A game that the others abandoned leaves only one's own place to go by.
            places = places or [n for n in range(1, SEATS + 1) if n != mine.place]
            sitting.score = score(-mine.place, [-place for place in places])
        else:
            elsewhere = (other for other in games.values() if other != game and other.points)
            sitting.score = score(mine.points, [g.points[sitting.position] for g in elsewhere])
    Sitting.objects.bulk_update(sittings, ["score"])
    absent = tournament.entrants.filter(pk__in=missed, status=Entrant.Status.IN)
    absent.update(status=Entrant.Status.AWAY)


def _play_out_deserted(tournament: Tournament) -> None:
    """A table pauses when all its people have gone, which would hold up the round.

    After a restart nobody is connected yet, so the wait runs from then at the earliest.
    """
    grace = settings.SEVENS_AWAY_SECONDS / 2
    if time.monotonic() - _started_at < grace:
        return
    deserted = (
        in_play(tournament)
        .exclude(seats__present_until__isnull=False)
        .exclude(seats__absent_since__gt=timezone.now() - timedelta(seconds=grace))
    )
    for key, skipping in deserted.values_list("key", "skipping"):
        if skipping:
            runner.attend(tables.current(key), standby=True)
        else:
            with tables.editing(key) as table:
                tables.update(table, skipping=True)
