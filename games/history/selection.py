"""One player's rows, narrowed by the filters."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.core.paginator import Paginator
from django.db.models import QuerySet

from games.models import Result, Score


@dataclass(frozen=True)
class Selection:
    player_id: int  # 0 for a visitor who has never sat down: None would find deleted accounts' rows
    lookups: Mapping[str, str] = field(default_factory=dict)

    def results(self) -> QuerySet[Result]:
        return Result.objects.filter(player_id=self.player_id, **self.lookups)

    def scores(self) -> QuerySet[Score]:
        """Every seat that the player has had, newest first, whatever the filters."""
        return Score.objects.filter(player_id=self.player_id).order_by("-id")

    def matches(self) -> QuerySet[Result, int]:
        """The match of each selected game."""
        return self.results().values_list("game__match", flat=True)

    def match_pages(self, size: int) -> Paginator[int]:
        """The matches with a selected game, newest first."""
        if self.lookups:
            # Read once: in SQL, the count and the page would each repeat the join.
            return Paginator(sorted(set(self.matches()), reverse=True), size)
        return Paginator(self.scores().values_list("match", flat=True), size)
