"""A user's games and matches, for the download of their data."""

from collections import defaultdict
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery

from accounts.identity import identity_for
from accounts.models import Owner
from games.models import Attempt, Game, Move, Progress, Rating, Result, Review, Score, Seat
from games.replays.finding import why_secret
from games.words import aliases, seat_names
from rules_engine import record
from rules_engine.moves import FACE_DOWN
from rules_engine.review import FORMAT


def sections(user: Owner, **kwargs: object) -> dict[str, Any]:
    scores = Score.objects.filter(player__identity=identity_for(user))
    results = Result.objects.filter(player__identity=identity_for(user))
    seats = Seat.objects.filter(player__identity=identity_for(user))
    names = _names(Score.objects.filter(match__in=scores.values("match")))
    # Read games before moves, so that a game read as finished has all of its moves.
    review = Review.objects.filter(game=OuterRef("game"), seat=OuterRef("position"), format=FORMAT)
    reviewed = results.annotate(accuracy=Subquery(review.values("accuracy")))
    played = list(reviewed.select_related("game__match__table").order_by("started_at", "pk"))
    moves: defaultdict[int, list[str]] = defaultdict(list)
    rows = Move.objects.filter(game__in=results.values("game")).order_by("game_id", "number")
    for game_id, text in rows.values_list("game_id", "text").iterator():
        moves[game_id].append(text)
    return {
        "seats": [
            {"name": aliases.shown(name), "kind": kind, "status": status}
            for name, kind, status in seats.values_list("name", "table__kind", "table__status")
        ],
        "matches": [_match(score) for score in scores.select_related("match").order_by("match")],
        "games": [_game(row, names[row.game.match_id], moves[row.game_id]) for row in played],
        "rating": Rating.objects.filter(player__identity=identity_for(user))
        .values("mu", "sigma", "games", "listed")
        .first(),
        "daily_attempts": [row | {"alias": aliases.shown(row["alias"])} for row in _daily(user)],
    }


def _daily(user: Owner) -> QuerySet[Attempt, Any]:
    rows = Attempt.objects.filter(player__identity=identity_for(user)).order_by("deal__day")
    named = {"day": F("deal__day"), "match": F("result__game__match"), "time_zone": F("zone")}
    return rows.values("ranked", "alias", **named)


def _names(scores: QuerySet[Score]) -> defaultdict[int, list[str]]:
    seats: defaultdict[int, list[tuple[str, str]]] = defaultdict(list)
    for match_id, name, level in scores.order_by("position").values_list("match", "name", "level"):
        seats[match_id].append((name, level))
    return defaultdict(list, {match_id: seat_names(rows) for match_id, rows in seats.items()})


def _match(score: Score) -> dict[str, Any]:
    match = score.match
    return {
        "id": match.pk,
        "length": match.length,
        "status": Progress.ABANDONED if score.abandoned else match.status,
        "started_at": match.started_at,
        "ended_at": match.ended_at,
        "name": aliases.shown(score.name),
        "points": score.points,
        "place": score.place,
    }


def _game(result: Result, players: list[str], moves: list[str]) -> dict[str, Any]:
    game = result.game
    return {
        "match": game.match_id,
        "number": game.number,
        "status": Progress.ABANDONED if result.abandoned else game.status,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "seat": result.position,
        "place": result.place,
        "points": result.points,
        "eliminated": result.eliminated,
        "hints": result.hints,
        "accuracy": getattr(result, "accuracy", None),
        "stood_in": result.stood_in,
        "rated": result.rated,
        "rating": result.rating,
        **_play(game, players, moves),
    }


def _play(game: Game, players: list[str], moves: list[str]) -> dict[str, Any]:
    """A game record; or, with the deal still secret, only what the whole table saw."""
    if why_secret(game):  # even the moves would spoil it for others
        return {"rules": game.rules, "players": players}
    if game.status != Progress.FINISHED:
        return {"rules": game.rules, "players": players, "moves": list(map(_face_down, moves))}
    # The stored moves are in the record's notation already, and playing them again is slow.
    dealt = record.Record(game.as_dealt(), tuple(players), game.seal())
    return record.as_dict(dealt) | {"moves": moves}


def _face_down(move: str) -> str:
    kind = move.partition(":")[0]
    return kind if kind in FACE_DOWN else move
