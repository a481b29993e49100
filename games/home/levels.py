"""Which level to offer on a device that remembers none."""

from games.models import Result
from games.tables.kinds import names_of
from rules_engine.ai import LEVELS


def last_played(identity: str | None) -> str:
    """A beginner against three Normals is eliminated in nearly half of their games."""
    chosen = names_of(lambda kind: not kind.no_rematch)
    mine = Result.objects.filter(player__identity=identity, level__in=LEVELS)
    latest = mine.filter(game__match__table__kind__in=chosen).order_by("-started_at", "-id")
    return latest.values_list("level", flat=True).first() or LEVELS[0]
