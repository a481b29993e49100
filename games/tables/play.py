"""The one writer of moves, for people, CPUs and timers alike."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

import rules_engine
from games import tables, words
from games.models import Game, Match, Move, Progress, Result, Score, Seat, Table
from games.tables import events
from games.tables.loading import load
from games.tables.refusals import Malformed, NotAllowed, NotPossible
from games.tables.snapshot import Deal, Snapshot
from rules_engine import scoring


def person_moves(key: str, identity: str | None, version: int, text: str) -> Snapshot:
    """Make the move that a person chose while looking at `version` of the table."""
    # The snapshot in memory is nearly always current, and the write itself checks that.
    if known := tables.remembered(key):
        with suppress(NotPossible):
            return _person_moves(known, identity, version, text)
    with transaction.atomic():
        return _person_moves(tables.claim(key), identity, version, text)


def _person_moves(table: Snapshot, identity: str | None, version: int, text: str) -> Snapshot:
    seat = table.mover_at(identity)
    if seat is None:
        raise NotAllowed(_("You have no seat at this table."))
    try:
        move = rules_engine.Move.parse(text)
    except rules_engine.MalformedMove:
        raise Malformed(_("That is not a move. Choose a card, or pass.")) from None
    if table.deal is None or not table.is_playing:
        raise NotPossible(_("No game is being played here just now."))
    if table.frozen:
        raise NotPossible(_("The game is paused."))
    if version != table.version:
        raise NotPossible(_("The table had already moved on. This is how it stands now."))
    if seat != table.to_move:
        raise NotPossible(_("It is not your turn."))
    view = table.deal.game.view(seat.position)
    if move not in view.legal_moves():
        raise NotPossible(words.objection(view, move))
    if objection := table.kind.why_not(table, identity, move):
        raise NotPossible(objection)
    return _write(table, move, Move.By.PERSON)


def computer_moves(seen: Snapshot, move: rules_engine.Move, by: str) -> Snapshot:
    """Make the move that the computer chose for `seen`, unless anything has changed since."""
    return _write(seen, move, by)


def after(table: Snapshot, move: rules_engine.Move | str, by: str, at: datetime) -> Snapshot:
    """The table once this move is made. It writes nothing, so other processes can follow too."""
    assert table.deal
    seats = list(table.seats)
    mover = seats[table.deal.game.turn]
    if by == (Move.By.PERSON if mover.timing_out else Move.By.TIMER):
        seats[mover.position] = replace(mover, timing_out=not mover.timing_out)
    deal = replace(table.deal, game=table.deal.game.play(move), made_by=(*table.deal.made_by, by))
    counts: dict[str, Any] = {"version": table.version + 1, "revision": table.revision + 1}
    return replace(table, deal=deal, seats=tuple(seats), turn_started_at=at, **counts)


@transaction.atomic
def _write(before: Snapshot, move: rules_engine.Move, by: str) -> Snapshot:
    now = timezone.now()
    table = after(before, move, by, now)
    assert table.deal
    deal = table.deal
    unchanged = Table.objects.filter(key=table.key, revision=before.revision)
    if not unchanged.update(revision=table.revision, version=table.version, turn_started_at=now):
        raise NotPossible(_("The table had already moved on. This is how it stands now."))
    Move.objects.create(
        game_id=deal.id, number=len(deal.made_by), text=str(move), by=by, made_at=now
    )
    for seat in set(table.seats) - set(before.seats):
        Seat.objects.filter(pk=seat.id).update(timing_out=seat.timing_out)
    if deal.game.is_over:
        match_over = deal.number >= table.length
        status = Table.Status.FINISHED if match_over else Table.Status.BETWEEN_GAMES
        tables.update(table, status=status)
        _store_results(deal, match_over)
        events.game_ended.send(Table, table=before, undecided=[])
        table = load(table.key, table)  # with whatever the receivers have stored
    tables.publish(table, moved=table.is_playing)
    return table


def _store_results(deal: Deal, match_over: bool) -> None:
    game, now = deal.game, timezone.now()
    Game.objects.filter(pk=deal.id).update(
        status=Progress.FINISHED, places=game.places, points=game.points, ended_at=now
    )
    for result in Result.objects.filter(game_id=deal.id, abandoned=False):
        result.place = game.places[result.position]
        result.points = game.points[result.position]
        result.eliminated = game.seats[result.position].eliminated
        result.stood_in = deal.stood_in_for(result.position)
        result.save(update_fields=["place", "points", "eliminated", "stood_in"])

    standings = scoring.standings(deal.match_places, game.players, deal.match_points)
    for score in Score.objects.filter(match_id=deal.match_id):
        score.points = standings[score.position].points
        if match_over and not score.abandoned:
            score.place = standings[score.position].place
        score.save(update_fields=["points", "place"])
    if match_over:
        Match.objects.filter(pk=deal.match_id).update(status=Progress.FINISHED, ended_at=now)
