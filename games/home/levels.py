"""Which level to suggest."""

from itertools import pairwise

from django.db.models import QuerySet

from games.models import Result
from games.tables.kinds import names_of
from rules_engine.ai import LEVELS

WINS_TO_MOVE_UP = 2


def last_played(identity: str | None) -> str:
    """A beginner against three Normals is eliminated in nearly half of their games."""
    return _latest(identity).values_list("level", flat=True).first() or LEVELS[0]


def earned(identity: str | None) -> str | None:
    """The next level, after two wins running against the one below."""
    ended = _latest(identity).exclude(place=None, abandoned=False)
    games = list(ended.values_list("place", "level")[:WINS_TO_MOVE_UP])
    level = games[0][1] if games else ""
    return above(level) if games == [(1, level)] * WINS_TO_MOVE_UP else None


def above(level: str) -> str | None:
    return dict(pairwise(LEVELS)).get(level)


def _latest(identity: str | None) -> QuerySet[Result]:
    """Games against the computer at a level that the player chose."""
    mine = Result.objects.filter(player__identity=identity, level__in=LEVELS)
    chosen = names_of(lambda kind: not kind.no_rematch)
    return mine.filter(game__match__table__kind__in=chosen).order_by("-started_at", "-id")
