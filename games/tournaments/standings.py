"""Scores out of 100 a round, against those who held the same cards."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.models import Entrant, Game, Result, Sitting, Tournament
from games.tournaments.seating import SEATS

AVERAGE = 50


class Line(NamedTuple):
    entrant_id: int
    identity: str | None
    name: str  # empty once their account is deleted
    status: str
    scores: tuple[int | None, ...]  # by round; None for one that they did not play
    total: int
    rank: int | None = None  # until somebody has scored

    @property
    def label(self) -> str:
        return self.name or _("Former player")


def score_of(mine: Result, game: Game, elsewhere: Sequence[Game]) -> tuple[int, dict[str, Any]]:
    """With its working, for `tournaments/working.html`. `elsewhere` are the finished games."""
    if mine.stood_in:
        return 0, {"why": "away"}
    if mine.place is None or mine.points is None:
        # In a round that is scored, only staff can have called a game off.
        return (AVERAGE, {"why": "closed"}) if mine.excused else (0, {"why": "left"})
    if theirs := [other.points[mine.position] for other in elsewhere]:
        leads = [mine.points - points for points in theirs]
        working = {"why": "cards", "points": mine.points, "best": max(theirs)}
    else:
        places = [place for n, place in enumerate(game.places) if n != mine.position]
        # A game that the others abandoned leaves only one's own place to go by.
        places = places or [n for n in range(1, SEATS + 1) if n != mine.place]
        working, leads = {"why": "place"}, [place - mine.place for place in places]
    beat, tied = sum(lead > 0 for lead in leads), leads.count(0)
    working |= {"place": mine.place, "beat": beat, "tied": tied, "others": len(leads)}
    return round(100 * (beat + tied / 2) / len(leads)), working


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
    if not any(totals):
        return lines
    return [line._replace(rank=totals.index(line.total) + 1) for line in lines]
