"""One player's rows, narrowed by the filters."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db.models import QuerySet

from games.models import Result, Score


@dataclass(frozen=True)
class Selection:
    player_id: int | None  # None for a visitor who has never taken a seat
    lookups: Mapping[str, str] = field(default_factory=dict)

    def results(self) -> QuerySet[Result]:
        if self.player_id is None:
            return Result.objects.none()  # filtering on None would find deleted accounts' rows
        return Result.objects.filter(player_id=self.player_id, **self.lookups)

    def scores(self) -> QuerySet[Score]:
        """One for each match with a selected game, newest first."""
        if self.player_id is None:
            return Score.objects.none()
        scores = Score.objects.filter(player_id=self.player_id).order_by("-id")
        if self.lookups:
            return scores.filter(match__in=self.results().values("game__match"))
        return scores
