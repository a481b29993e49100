"""What the record and the leaderboard show of ratings."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.models import Rating, Result
from games.ratings import ledger, scale

HISTORY_GAMES = 100
LEADERS = 100


@dataclass(frozen=True)
class Standing:
    rating: int
    margin: int  # two standard deviations
    games: int
    is_settled: bool
    listed: bool

    @staticmethod
    def of(row: Rating) -> Standing:
        settled = scale.Strength(row.mu, row.sigma).is_settled
        return Standing(round(row.mu), round(2 * row.sigma), row.games, settled, row.listed)


class Leader(NamedTuple):
    rank: int
    name: str
    identity: str
    standing: Standing


def standing_of(identity: str | None) -> Standing | None:
    row = Rating.objects.filter(player__identity=identity or "").first()
    return Standing.of(row) if row else None


def history_of(identity: str | None) -> list[tuple[datetime, int]]:
    """The rating before the latest games and after each of them, oldest first."""
    rows = Result.objects.filter(player__identity=identity or "", counted__isnull=False)
    rows = rows.order_by("-counted")
    latest = list(rows.values_list("started_at", "rating", "rating_change")[:HISTORY_GAMES])[::-1]
    after = [(at, rating or 0) for at, rating, _change in latest]
    return [(after[0][0], after[0][1] - (latest[0][2] or 0)), *after] if after else []


def _listed() -> QuerySet[Rating]:
    shown = Rating.objects.filter(player__user__is_active=True, player__user__is_hidden=False)
    return shown.filter(listed=True, sigma__lte=scale.SETTLED_SIGMA)


def has_leaders() -> bool:
    return not settings.SEVENS_SCHOOL and _listed().exists()


def leaders() -> list[Leader]:
    rows = _listed()
    found: list[Leader] = []
    for rank, row in enumerate(rows.select_related("player__user").order_by("-mu")[:LEADERS], 1):
        assert row.player.user
        standing = Standing.of(row)
        if found and found[-1].standing.rating == standing.rating:
            rank = found[-1].rank
        found.append(Leader(rank, row.player.user.name, row.player.identity, standing))
    return found


@transaction.atomic
def set_listed(player: Player, listed: bool) -> None:
    rating = ledger.locked(player.pk)
    rating.listed = listed
    rating.save(update_fields=["listed"])
