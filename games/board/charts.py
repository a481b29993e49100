"""The geometry of the record's charts. Lengths are percentages, so text keeps its size."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean
from typing import Any

TREND_GAMES = 50  # how many games a trend shows
_BAR_BASE, _BAR_TALLEST = 84, 70


def places_chart(counts: Sequence[int]) -> list[dict[str, Any]]:
    """A bar for each place. `counts` starts at first place and is not all zero."""
    counts = [*counts, *[0] * (4 - len(counts))]
    slot = 100 / len(counts)
    bars = []
    for index, count in enumerate(counts):
        height = max(_BAR_TALLEST * count / max(counts), 1)
        bars.append(
            {
                "place": index + 1,
                "count": count,
                "x": _percent(slot * (index + 0.18)),
                "middle": _percent(slot * (index + 0.5)),
                "width": _percent(slot * 0.64),
                "y": _percent(_BAR_BASE - height),
                "height": _percent(height),
            }
        )
    return bars


def trend_chart(games: Sequence[tuple[datetime, float]], window: int) -> dict[str, Any]:
    """The running mean of a share from 0 to 1."""
    shares = [share for _, share in games]
    shown = range(max(0, len(games) - TREND_GAMES), len(games))
    means = [fmean(shares[max(0, n + 1 - window) : n + 1]) for n in shown]
    points = [
        (100 * n / (len(means) - 1) if len(means) > 1 else 50, 100 - 100 * value)
        for n, value in enumerate(means)
    ]
    return {
        "count": len(means),
        "window": window,
        "line": " ".join(f"{x:.1f},{y:.1f}" for x, y in points),
        "end": list(map(_percent, points[-1])),
        "first": round(100 * means[0]),
        "last": round(100 * means[-1]),
        "since": games[shown[0]][0],
        "until": games[-1][0],
    }


def _percent(value: float) -> str:
    """Text, because a template would write a number with the language's decimal comma."""
    return f"{value:.1f}%"
