"""Which games count, and the season's table that follows from them.

A game is worth the share of the other members in it that you finished ahead of. So it weighs the
same at any size of table and under any scoring, and CPUs and visitors change nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import permutations
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Club, ClubResult, Member, Progress, Result
from games.words import seat_names
from rules_engine.rules import MAX_PLAYERS

SETTLED = 3  # games, before which a member is listed below the rest
WALKED_OUT = MAX_PLAYERS + 1  # as a place


class PastGame(NamedTuple):
    replay_key: str
    played_at: datetime
    places: dict[int, int]  # by member


@dataclass
class Line:
    member_id: int
    name: str
    shares: list[float] = field(default_factory=list)
    wins: int = 0
    ahead_of: Counter[int] = field(default_factory=Counter)  # how often, by member
    rank: int | None = None

    @property
    def score(self) -> int:
        return round(100 * sum(self.shares) / len(self.shares))

    @property
    def is_settled(self) -> bool:
        return len(self.shares) >= SETTLED


def count(club: Club, game_ids: Iterable[int]) -> None:
    """A finished game counts if two members played in it. Counting it again changes nothing."""
    members = dict(club.members.filter(status=Member.Status.IN).values_list("player", "pk"))
    results = Result.objects.filter(
        game__in=game_ids, game__status=Progress.FINISHED, player__in=members.keys() - {None}
    )
    rows = list(results.values_list("pk", "game", "player"))
    company = Counter(game for _pk, game, _player in rows)
    ClubResult.objects.bulk_create(
        (
            ClubResult(result_id=pk, member_id=members[player], season=club.season)
            for pk, game, player in rows
            if company[game] > 1
        ),
        ignore_conflicts=True,
    )


def games_of(club: Club, season: int) -> list[PastGame]:
    """Newest first."""
    rows = ClubResult.objects.filter(member__club=club, season=season).order_by("-result__game")
    games: dict[str, PastGame] = {}
    for key, at, member, place in rows.values_list(
        "result__game__replay_key", "result__started_at", "member", "result__place"
    ):
        games.setdefault(key, PastGame(key, at, {})).places[member] = place or WALKED_OUT
    return [game for game in games.values() if len(game.places) > 1]


def names_in(club: Club) -> dict[int, str]:
    """A different name for each member, past ones too."""
    members = dict(club.members.order_by("pk").values_list("pk", "name"))
    given = ((name or _("Former member"), "") for name in members.values())
    return dict(zip(members, seat_names(given), strict=True))


def season_table(games: Iterable[PastGame], names: dict[int, str]) -> list[Line]:
    lines = {member: Line(member, name) for member, name in names.items()}
    for game in games:
        beaten = defaultdict[int, float](float)
        for (one, place), (other, theirs) in permutations(game.places.items(), 2):
            beaten[one] += (place < theirs) + (place == theirs) / 2
            lines[one].ahead_of[other] += place < theirs
        for member, place in game.places.items():
            lines[member].shares.append(beaten[member] / (len(game.places) - 1))
            lines[member].wins += place == 1
    table = [line for line in lines.values() if line.shares]
    table.sort(key=lambda line: (not line.is_settled, -line.score))
    for line in table:
        if line.is_settled:
            line.rank = 1 + sum(other.is_settled and other.score > line.score for other in table)
    return table
