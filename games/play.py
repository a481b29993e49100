"""The one writer of moves, for people, CPUs and timers alike."""

from __future__ import annotations

from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

import rules_engine
from games import lesson, move_sql, tables, words
from games.models import Game, Match, Move, Progress, Result, Score, Seat, Table
from games.ratings import ledger
from games.refusals import Malformed, NotAllowed, Refused
from games.snapshot import Deal, Snapshot
from rules_engine import scoring


def person_moves(key: str, identity: str | None, version: int, text: str) -> Snapshot:
    """Make the move that a person chose while looking at `version` of the table."""
    with transaction.atomic():
        table = tables.claim(key)
        seat = table.seat_of(identity)
        if seat is None:
            raise NotAllowed(_("You have no seat at this table."))
        try:
            move = rules_engine.Move.parse(text)
        except rules_engine.MalformedMove:
            raise Malformed(_("That is not a move. Choose a card, or pass.")) from None
        if table.deal is None or not table.is_playing or table.has_lapsed:
            raise Refused(_("No game is being played here just now."))
        if version != table.version:
            raise Refused(_("The table had already moved on. This is how it stands now."))
        if seat != table.to_move:
            raise Refused(_("It is not your turn."))
        view = table.deal.game.view(seat.position)
        if move not in view.legal_moves():
            raise Refused(words.objection(view, move))
        if (scripted := lesson.scripted_move(table)) and move != scripted:
            raise Refused(lesson.reminder(scripted))
        return _write(table, table.deal, move, Move.By.PERSON)


def computer_moves(seen: Snapshot, move: rules_engine.Move, by: str) -> Snapshot:
    """Make the move that the computer chose for `seen`, unless anything has changed since."""
    with transaction.atomic():
        table = tables.claim_unchanged(seen)
        assert table.deal
        return _write(table, table.deal, move, by)


def _write(table: Snapshot, deal: Deal, move: rules_engine.Move, by: str) -> Snapshot:
    now = timezone.now()
    if by in (Move.By.PERSON, Move.By.TIMER):
        table = _note_timing_out(table, by == Move.By.TIMER)
    deal = replace(deal, game=deal.game.play(move), made_by=(*deal.made_by, by))
    status = table.status
    if deal.game.is_over:
        match_over = deal.number >= table.length
        status = Table.Status.FINISHED if match_over else Table.Status.BETWEEN_GAMES
        _store_results(deal, match_over)
        if deal.rated:
            ledger.close(deal.id)
            deal = replace(deal, rated=tables.rated_seats(deal.id))
    table = replace(table, deal=deal, status=status, version=table.version + 1, turn_started_at=now)
    move_sql.store_move(table.id, status, deal.id, len(deal.made_by), str(move), by, now)
    tables.publish(table)
    return table


def _note_timing_out(table: Snapshot, timing_out: bool) -> Snapshot:
    mover = table.to_move
    if mover is None or mover.timing_out == timing_out:
        return table
    Seat.objects.filter(pk=mover.id).update(timing_out=timing_out)
    seats = (replace(s, timing_out=timing_out) if s == mover else s for s in table.seats)
    return replace(table, seats=tuple(seats))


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
