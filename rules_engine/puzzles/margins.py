"""How clearly a puzzle's solutions must lead, and how hard that makes it."""

import math
import random
from collections.abc import Collection, Mapping

from rules_engine.ai.analysis import Evaluation, evaluate
from rules_engine.moves import Move
from rules_engine.review import THRESHOLDS, Mark
from rules_engine.view import View

PLAYERS = 4
MISTAKE = THRESHOLDS[Mark.MISTAKE] * (PLAYERS - 1)
SLIGHT = THRESHOLDS[Mark.INACCURACY] * (PLAYERS - 1)
MARGIN = 1.2  # times a mistake, so that a fresh look seldom finds less than one
LOOK = 0.2
LAST_LOOKS = 8.0, 8.0  # their efforts
DOUBT = 2.0  # standard errors

Points = Mapping[Move, float]


def lead(points: Points, solutions: Collection[Move]) -> float:
    """How far the worst solution is ahead of the best other move."""
    others = [got for move, got in points.items() if move not in solutions]
    return min(points[move] for move in solutions) - max(others, default=math.inf)


def stands_out(points: Points, solutions: Collection[Move]) -> bool:
    are_level = set(near_the_best(points, SLIGHT)) == set(solutions)
    return are_level and lead(points, solutions) >= MISTAKE * MARGIN


def sure_lead(look: Evaluation, solutions: Collection[Move]) -> float:
    """The lead that is left after allowing for the luck of the guessed hands."""
    return min(
        look.points[right] - look.points[other] - DOUBT * look.noise(right, other)
        for right in solutions
        for other in look.points
        if other not in solutions
    )


def holds_up(view: View, solutions: Collection[Move], seed: str) -> bool:
    """Whether the solutions surely lead by a mistake on each of several fresh looks.

    The looks that found a puzzle were picked for flattering it. And a search may miss the
    follow-up that makes another move as good, which only a longer one or another seed finds.
    """
    looks = (
        evaluate(view, random.Random(f"last {n} {seed}"), effort)
        for n, effort in enumerate(LAST_LOOKS)
    )
    return all(sure_lead(look, solutions) >= MISTAKE for look in looks)


def difficulty_of(points: Points, solutions: Collection[Move], usual: Move) -> int:
    """A guess: harder where rules of thumb fail, the gap is small and few moves are right."""
    gap, share = lead(points, solutions) / MISTAKE, len(solutions) / len(points)
    return round(1700 - 300 * (usual in solutions) - 150 * math.log2(gap) - 100 * math.log2(share))


def near_the_best(points: Points, within: float) -> tuple[Move, ...]:
    ranked = sorted(points, key=points.__getitem__, reverse=True)
    return tuple(move for move in ranked if points[ranked[0]] - points[move] < within)
