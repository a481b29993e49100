"""Scores out of 100 a round, against those who held the same cards."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Entrant, Sitting, Tournament


class Line(NamedTuple):
    entrant_id: int
    identity: str | None
    name: str  # empty once their account is deleted
    status: str
    scores: tuple[int | None, ...]  # by round; None for one that they did not play
    total: int
    rank: int = 0

    @property
    def label(self) -> str:
        return self.name or _("Former player")


def score(mine: int, others: Sequence[int]) -> int:
    """The share of the others' results that this one beats, with a tie as half."""
    if not others:
        return 50
    return round(100 * sum((mine > each) + (mine == each) / 2 for each in others) / len(others))


def standings(tournament: Tournament) -> list[Line]:
    """Equal totals share a rank. Someone who was removed is not listed."""
    scored = defaultdict[int, dict[int, int | None]](dict)
    sittings = Sitting.objects.filter(entrant__tournament=tournament, score__isnull=False)
    for entrant, number, got in sittings.values_list("entrant", "round", "score"):
        scored[entrant][number] = got
    rounds = range(1, max((max(each) for each in scored.values()), default=0) + 1)
    entrants = tournament.entrants.exclude(status=Entrant.Status.REMOVED).order_by("pk")
    rows = list(entrants.values_list("pk", "player__identity", "name", "status"))
    lines = [
        Line(pk, who, name, status, scores, sum(filter(None, scores)))
        for pk, who, name, status in rows
        if status != Entrant.Status.LEFT or scored[pk]
        for scores in [tuple(scored[pk].get(number) for number in rounds)]
    ]
    lines.sort(key=lambda line: -line.total)
    totals = [line.total for line in lines]
    return [line._replace(rank=totals.index(line.total) + 1) for line in lines]
