"""The coordinates of a review's graph: expected points, move by move."""

from __future__ import annotations

from typing import Any

from rules_engine.review import Review

WIDTH, HEIGHT = 300, 104
LEFT, RIGHT, TOP, BOTTOM = 16, 294, 8, 96


def graph(review: Review, scored: int, last: int) -> dict[str, Any]:
    """Each turn is drawn as the best on offer, then a drop to the move played."""
    most = review.players - 1

    def x(move: float) -> str:
        return f"{LEFT + (RIGHT - LEFT) * move / last:.1f}"

    def y(points: float) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * points / most:.1f}"

    line, dots = [(x(0), y(review.worth))], []
    for verdict in review.verdicts:
        at, played = x(verdict.number - 1), verdict.points[verdict.played]
        line += [(at, y(played + verdict.loss)), (at, y(played))]
        if verdict.mark:
            dots.append({"x": at, "y": y(played), "top": line[-2][1], "mark": verdict.mark})
    line.append((x(last), y(scored)))
    return {
        "box": f"0 0 {WIDTH} {HEIGHT}",
        "left": LEFT,
        "right": RIGHT,
        "top": TOP,
        "bottom": BOTTOM,
        "line": " ".join(",".join(point) for point in line),
        "dots": dots,
        "levels": [(points, y(points)) for points in range(most + 1)],
        "values": [(v.number, v.points[v.played]) for v in review.verdicts],
    }
