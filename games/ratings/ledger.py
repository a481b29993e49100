"""Counting rated results: once each as their games end, and all over again in a rebuild.

A result keeps its player's rating at the deal, and the others in that game are measured against
that. So one account's rating follows from its own games alone, whoever has since deleted theirs.

Whoever forfeits, excuses or closes must hold the table's lock.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import Q, QuerySet

import rules_engine
from games.models import Game, Rating, Result, Seat
from games.ratings import scale
from games.ratings.scale import Strength
from games.ratings.table import why_unrated
from games.tables.seating import STAND_IN

LAST = rules_engine.rules.MAX_PLAYERS + 1  # a rank below every place


def stake(game: Game) -> None:
    """Rate those here now, or rated earlier in this match: not someone who went home before it."""
    earlier = Result.objects.filter(game__match=game.match_id, rated=True).values("position")
    seats = Seat.objects.taken().filter(table=game.match.table_id).select_related("player")
    cpus = [seat.level for seat in seats if seat.level]
    if why_unrated(rules_engine.Rules(**game.rules), len(seats), cpus):
        return  # a CPU has taken over from someone
    agreed = seats.filter(Q(absent_since=None) | Q(position__in=earlier))
    for position, strength in strengths_at_deal(list(agreed)).items():
        game.results.filter(position=position).update(rated=True, rating_at_deal=list(strength))


def strengths_at_deal(seats: list[Seat]) -> dict[int, Strength]:
    """By position, for each account that has a CPU or another account to be measured against."""
    accounts = [seat for seat in seats if seat.player and seat.player.user_id]
    if len(accounts) + sum(bool(seat.level) for seat in seats) < 2:
        return {}
    rows = Rating.objects.filter(player__in=[seat.player_id for seat in accounts])
    known: dict[int | None, Strength] = {row.pk: Strength(row.mu, row.sigma) for row in rows}
    return {seat.position or 0: known.get(seat.player_id, scale.NEWCOMER) for seat in accounts}


def forfeit(game_id: int, position: int) -> None:
    """Count last place for someone who gives up a game that goes on."""
    rows = _uncounted(game_id).filter(position=position)
    if rows.update(forfeited=True, forfeit_order=_next_to_leave(game_id)):
        _count(game_id, rows)


def excuse(game_id: int, position: int) -> None:
    _uncounted(game_id).filter(position=position).update(excused=True)


def close(game_id: int, undecided: Iterable[int] = ()) -> None:
    """Count whatever is left in a game that is over, or abandoned with some seats `undecided`."""
    _uncounted(game_id).filter(position__in=undecided).update(
        forfeited=True, forfeit_order=_next_to_leave(game_id)
    )
    _count(game_id, _uncounted(game_id))


def rebuild() -> int:
    """Work out every rating again from the stored games. Returns how many there are."""
    counted = Result.objects.filter(counted__isnull=False, player__isnull=False)
    players = set(counted.values_list("player", flat=True))
    for player_id in sorted(players | set(Rating.objects.values_list("pk", flat=True))):
        with transaction.atomic():
            rating = locked(player_id)
            (rating.mu, rating.sigma), rating.games = scale.NEWCOMER, 0
            for result in counted.filter(player=player_id).order_by("counted"):
                _apply(rating, result, _Field(result.game_id))
            rating.save()
    return len(players)


def locked(player_id: int) -> Rating:
    """An account's row, made on first need and held until the transaction ends."""
    rows = Rating.objects.select_for_update()
    return rows.get_or_create(player_id=player_id, defaults=scale.NEWCOMER._asdict())[0]


def _uncounted(game_id: int) -> QuerySet[Result]:
    return Result.objects.filter(game_id=game_id, rated=True, excused=False, counted=None)


def _next_to_leave(game_id: int) -> int:
    return Result.objects.filter(game_id=game_id, forfeited=True).count() + 1


def _count(game_id: int, results: Iterable[Result]) -> None:
    due = {row.player_id: row for row in results if row.player_id}
    if not due:
        return
    field = _Field(game_id)
    for player_id in sorted(due):  # in one order, so that two tables cannot deadlock
        rating = locked(player_id)
        _apply(rating, due[player_id], field)
        rating.save()


def _apply(rating: Rating, result: Result, field: _Field) -> None:
    before = Strength(rating.mu, rating.sigma)
    rank = LAST + 1 if result.forfeited else field.rank(result.position)
    rating.mu, rating.sigma = scale.after(before, rank, list(field.rivals_of(result.position)))
    rating.games += 1
    Result.objects.filter(pk=result.pk).update(
        counted=rating.games,
        rating=round(rating.mu),
        rating_change=round(rating.mu) - round(before.mu),
    )


class _Field:
    """Who was in a stored game, and how they came."""

    def __init__(self, game_id: int) -> None:
        game = Game.objects.get(pk=game_id)
        self._results = {row.position: row for row in game.results.all()}
        self._levels = dict(game.match.scores.values_list("position", "level"))
        self._ranks: list[float] = game.places or self._ranks_so_far(game)

    def rank(self, position: int) -> float:
        return self._ranks[position]

    def rivals_of(self, mine: int) -> Iterator[tuple[Strength, float]]:
        """Guests are left out, since nothing is known of them."""
        for position, rank in enumerate(self._ranks):
            result = self._results.get(position)
            if position == mine:
                continue
            if result is None:  # a CPU, perhaps for someone who left earlier in the match
                yield scale.anchor(self._levels[position] or STAND_IN), rank
            elif result.rated:
                yield Strength(*result.rating_at_deal), self._rank_of(result, mine)

    def _rank_of(self, rival: Result, mine: int) -> float:
        """Of two who gave up, the first to go is behind. If they went at once, both are last."""
        if not rival.forfeited:
            return self._ranks[rival.position]
        return LAST + 2 if rival.forfeit_order < self._results[mine].forfeit_order else LAST

    @staticmethod
    def _ranks_so_far(game: Game) -> list[float]:
        """Those still playing come after all who went out, and before the eliminated."""
        seats = game.as_dealt().play_all(game.moves.values_list("text", flat=True)).seats
        gone_out = sum(bool(seat.place) and not seat.eliminated for seat in seats)
        return [seat.place or gone_out + 0.5 for seat in seats]
