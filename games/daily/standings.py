"""How a day went: for one player, and for everyone."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games.daily import days
from games.models import Attempt, Rating, Review
from games.words import aliases, label_for
from rules_engine.review import FORMAT

SHOWN = 10


@dataclass(frozen=True)
class Outcome:
    table_key: str
    replay_key: str
    ranked: bool
    abandoned: bool
    place: int | None
    accuracy: float | None
    late: bool = False  # finished, or still to finish, after the cards became public


class Line(NamedTuple):
    rank: int
    name: str
    identity: str
    place: int
    accuracy: float | None


def outcome(day: date, identity: str | None) -> Outcome | None:
    mine = _attempts(day).filter(player__identity=identity or "")
    if (row := mine.select_related("result__game__match__table").first()) is None:
        return None
    result, game = row.result, row.result.game
    late = (game.ended_at or timezone.now()) >= days.end_of(day)
    keys, ranked = (game.match.table.key, game.replay_key), row.ranked and not late
    return Outcome(*keys, ranked, result.abandoned, result.place, row.accuracy, late)


def unreviewed(day: date) -> QuerySet[Any, str]:
    """The replay keys of ranked attempts whose review is missing or unfinished."""
    done = Review.objects.filter(game=OuterRef("result__game"), seat=0, judged=F("turns"))
    return _ranked(day).exclude(Exists(done)).values_list("result__game__replay_key", flat=True)


def places(day: date) -> list[int]:
    """How many took each place, guests included."""
    rows = Attempt.objects.filter(deal__day=day).values_list("result__place").annotate(Count("id"))
    counts = dict(rows)
    return [counts.get(place, 0) for place in range(1, days.PLAYERS + 1)]


def ranking(day: date) -> list[Line]:
    """The leaders, by place and then by accuracy. Only those who asked have their own name."""
    listed = Exists(Rating.objects.filter(player=OuterRef("player"), listed=True))
    rows = _ranked(day).annotate(listed=listed).select_related("player__user", "result")
    lines: list[Line] = []
    rows = rows.order_by("result__place", F("accuracy").desc(nulls_last=True), "pk")
    for rank, row in enumerate(rows[:SHOWN], 1):
        name = row.player.user.name
        if not row.listed:
            name = label_for(aliases.shown(row.alias), (line.name for line in lines))
        score = row.result.place, row.accuracy
        if lines and (lines[-1].place, lines[-1].accuracy) == score:
            rank = lines[-1].rank
        lines.append(Line(rank, name, row.player.identity, *score))
    return lines


def rank_of(day: date, mine: Outcome) -> tuple[int, int]:
    """A ranked, finished attempt's rank, and how many are ranked."""
    accuracy = -1 if mine.accuracy is None else mine.accuracy
    ahead = Q(result__place__lt=mine.place) | Q(result__place=mine.place, accuracy__gt=accuracy)
    rank = _ranked(day).filter(ahead).count() + 1
    return rank, max(rank, _ranked(day).count())  # someone who is hidden is not among them


def finished_days(identity: str | None) -> dict[date, int]:
    """The player's place on each day that they finished."""
    rows = Attempt.objects.filter(player__identity=identity or "")
    return {day: place for day, place in rows.values_list("deal__day", "result__place") if place}


def _attempts(day: date) -> QuerySet[Any]:
    review = Review.objects.filter(
        game=OuterRef("result__game"), seat=OuterRef("result__position"), format=FORMAT
    )
    return Attempt.objects.filter(deal__day=day).annotate(
        accuracy=Subquery(review.values("accuracy"))
    )


def _ranked(day: date) -> QuerySet[Any]:
    finished = _attempts(day).filter(
        result__place__isnull=False, result__game__ended_at__lt=days.end_of(day)
    )
    return finished.filter(ranked=True, player__user__is_active=True, player__user__is_hidden=False)
