"""The arithmetic of ratings: openskill's Bradley-Terry model, on a scale like chess's.

Someone 400 above you finishes ahead of you ten times for each time that you finish ahead of them.
"""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from openskill.models import BradleyTerryFull

NORMAL = 1500
SETTLED_SIGMA = 70
ARENA_FILE = Path(__file__).with_name("anchors.json")
ARENA_RIVALS = 3


class Strength(NamedTuple):
    mu: float
    sigma: float

    @property
    def is_settled(self) -> bool:
        return self.sigma <= SETTLED_SIGMA


NEWCOMER = Strength(NORMAL, 120)

_model = BradleyTerryFull(*NEWCOMER, beta=400 / math.log(10) / math.sqrt(2), tau=4)


def from_arena(points: float) -> int:
    """The rating that scores `points` a game against Normals: a point for each one beaten."""
    return round(NORMAL + 400 * math.log10(points / (ARENA_RIVALS - points)))


_arena = json.loads(ARENA_FILE.read_text())
ANCHORS = {
    "easy": from_arena(_arena["easy"]["points"]),
    "normal": NORMAL,
    "hard": from_arena(_arena["hard"]["points"]),
}


def anchor(level: str) -> Strength:
    return Strength(ANCHORS[level], 0)


def after(mine: Strength, rank: float, rivals: Sequence[tuple[Strength, float]]) -> Strength:
    """One person's strength after a game. A lower rank is better, and equal ranks are a draw."""
    field = [(mine, rank), *rivals]
    teams = [[_model.rating(*strength)] for strength, _rank in field]
    # Pass on only who was ahead, level or behind. The rivals' own order may be settled later, and
    # must not move even the last digit of a rebuild.
    sides = [1.0 + (theirs > rank) - (theirs < rank) for _strength, theirs in field]
    rated = _model.rate(teams, ranks=sides)[0][0]
    return Strength(rated.mu, rated.sigma)
