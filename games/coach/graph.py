"""The coordinates of a review's graph: expected points, move by move."""

import math
from typing import Any

from rules_engine.review import Review

WIDTH, HEIGHT = 300, 104
LEFT, RIGHT, TOP, BOTTOM = 16, 294, 8, 96
MINUS_SIGN = 8  # its width


def graph(review: Review, scored: float, last: int, way: int = 1) -> dict[str, Any]:
    """Each turn is drawn as the best on offer, then a drop to the move played."""
    # Chips and pips go beyond the range of points. Up is always better.
    reached = [scored, *(points for v in review.verdicts for points in v.points.values())]
    top = review.players - 1 if way > 0 else 1
    least, most = min(0, math.floor(min(reached))), max(top, math.ceil(max(reached)))
    step = next((step for step in (1, 5, 10, 20) if most - least <= 6 * step), 50)
    left = LEFT + (MINUS_SIGN if way > 0 and least <= -10 else 0)

    def x(move: float) -> str:
        return f"{left + (RIGHT - left) * move / last:.1f}"

    def y(points: float) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * (points - least) / (most - least):.1f}"

    line, dots = [(x(0), y(review.worth))], []
    for verdict in review.verdicts:
        at, played = x(verdict.number - 1), verdict.points[verdict.played]
        line += [(at, y(played + verdict.loss)), (at, y(played))]
        if verdict.mark:
            dots.append({"x": at, "y": y(played), "top": line[-2][1], "mark": verdict.mark})
    line.append((x(last), y(scored)))
    return {
        "box": f"0 0 {WIDTH} {HEIGHT}",
        "left": left,
        "right": RIGHT,
        "top": TOP,
        "bottom": BOTTOM,
        "line": " ".join(",".join(point) for point in line),
        "dots": dots,
        "levels": [
            (way * n, y(n)) for n in range(least, most + 1) if n % step == 0 and (way > 0 or n <= 0)
        ],
        "values": [(v.number, way * v.points[v.played]) for v in review.verdicts],
    }
