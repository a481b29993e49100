"""Starting, pausing and closing rounds. What takes a tournament runs inside `locking.editing`."""

import time
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import tables
from games.clubs import scores
from games.clubs.facts import scores_changed
from games.live import runner
from games.models import Entrant, Result, Seat, Sitting, Table, Tournament
from games.tables import many, matches
from games.tables.refusals import NotPossible
from games.tournaments import dealing, locking
from games.tournaments.seating import SEATS
from games.tournaments.standings import score_of

KEPT_OPEN = timedelta(days=7)

GATHERING, PLAYING, BETWEEN_ROUNDS, ENDED = Tournament.Status

_started_at = time.monotonic()


def start(tournament: Tournament) -> None:
    if tournament.status != GATHERING or tournament.plan:
        return  # a double click, or another tab
    if tournament.entrants.filter(status=Entrant.Status.IN).count() < SEATS:
        raise NotPossible(_("A tournament needs at least four players."))
    dealing.plan(tournament)


def set_paused(tournament: Tournament, paused: bool) -> None:
    if tournament.status not in (PLAYING, BETWEEN_ROUNDS) or tournament.paused == paused:
        return
    tournament.paused, tournament.deserted = paused, False
    if tournament.status == BETWEEN_ROUNDS:
        tournament.next_round_at = timezone.now() + _break() / 3
    _freeze(tournament, paused)


def end(tournament: Tournament) -> None:
    """A round that is still being played does not count. `advance` clears its tables away."""
    if tournament.status == PLAYING and not in_play(tournament).exists():
        _score_round(tournament)
    _freeze(tournament, True)
    tournament.status, tournament.code, tournament.paused, tournament.plan = ENDED, "", False, {}


def in_play(tournament: Tournament) -> QuerySet[Table]:
    return tournament.tables.filter(status=Table.Status.PLAYING)


def keys_in_play(tournament: Tournament) -> list[str]:
    return list(in_play(tournament).order_by("pk").values_list("key", flat=True))


def running() -> list[str]:
    keys = Tournament.objects.values_list("key", flat=True)
    going = keys.filter(status__in=[PLAYING, BETWEEN_ROUNDS], paused=False)
    return list(going.union(keys.filter(plan__isnull=False)))


def advance(key: str) -> None:
    """Whatever is due in this tournament, in short transactions. It needs nobody's page open."""
    tournament = Tournament.objects.get(key=key)
    if tournament.status == PLAYING and not (tournament.paused or _is_due(tournament)):
        _play_out_deserted(tournament)
    while _is_due(tournament):
        with locking.editing(key) as tournament:
            if _is_due(tournament):
                _step(tournament)
        if tournament.plan is None:
            return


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
    if tournament.plan is not None:
        return True
    if tournament.status == BETWEEN_ROUNDS and tournament.next_round_at:
        # A time further off than two breaks was set before the clock was put back.
        return not timedelta() < tournament.next_round_at - timezone.now() < 2 * _break()
    return tournament.status == PLAYING and not in_play(tournament).exists()


def _step(tournament: Tournament) -> None:
    if tournament.has_ended:
        _clear_away(tournament)
    elif tournament.plan:
        dealing.step(tournament)
    elif tournament.status == PLAYING:
        _close(tournament)
    else:
        dealing.plan(tournament)


def _freeze(tournament: Tournament, frozen: bool) -> None:
    """Every clock starts afresh, so that no absence counts while it is paused."""
    with many.editing(in_play(tournament).values_list("pk", flat=True)) as rows:
        now = timezone.now()
        rows.update(frozen=frozen, skipping=False, turn_started_at=now)
        Seat.objects.filter(table__in=rows).exclude(absent_since=None).update(absent_since=now)


def _clear_away(tournament: Tournament) -> None:
    if keys := keys_in_play(tournament):
        with tables.editing(keys[0]) as table:
            tables.update(table, frozen=False)
            matches.call_off(table)
    elif not dealing.discard_one(tournament):
        tournament.plan = None


def _close(tournament: Tournament) -> None:
    if tournament.round >= tournament.rounds:
        end(tournament)
        return
    _score_round(tournament)
    tournament.status, tournament.next_round_at = BETWEEN_ROUNDS, timezone.now() + _break()


def _score_round(tournament: Tournament) -> None:
    rows = Sitting.objects.filter(entrant__tournament=tournament, round=tournament.round)
    sittings = list(rows.select_related("table__game"))
    games = {each.table_id: each.table.game for each in sittings if each.table.game}
    found = Result.objects.filter(game__in=games.values())
    results = {(result.game_id, result.position): result for result in found}
    for sitting in sittings:
        game = games[sitting.table_id]
        elsewhere = [other for other in games.values() if other != game and other.points]
        mine = results[game.pk, sitting.position]
        sitting.score, sitting.working = score_of(mine, game, elsewhere)
        sitting.missed = sitting.working["why"] in ("left", "away")
    # Several times faster than `bulk_update`, and every table waits for this transaction.
    scored = ["score", "missed", "working"]
    Sitting.objects.bulk_create(
        sittings, update_conflicts=True, unique_fields=["pk"], update_fields=scored
    )
    missed = [sitting.entrant_id for sitting in sittings if sitting.missed]
    absent = tournament.entrants.filter(pk__in=missed, status=Entrant.Status.IN)
    absent.update(status=Entrant.Status.AWAY)
    if club := tournament.club:
        scores_changed(club, scores.count(club, [game.pk for game in games.values()]))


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
