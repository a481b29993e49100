"""The geometry of the record's charts. Lengths are percentages, so text keeps its size."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean
from typing import Any

FORM_GAMES = 50  # how many games the form chart shows
FORM_WINDOW = 10  # how many of them each point averages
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


def form_chart(games: Sequence[tuple[datetime, int, int]]) -> dict[str, Any]:
    """`games` are (date, place, players), oldest first.

    Form is the share of the possible points, which compares across table sizes as places do not.
    """
    return trend_chart(
        [(at, (size - place) / (size - 1)) for at, place, size in games], FORM_WINDOW
    )


def trend_chart(games: Sequence[tuple[datetime, float]], window: int) -> dict[str, Any]:
    """The running mean of a share from 0 to 1."""
    shares = [share for _, share in games]
    shown = range(max(0, len(games) - FORM_GAMES), len(games))
    form = [fmean(shares[max(0, n + 1 - window) : n + 1]) for n in shown]
    points = [
        (100 * n / (len(form) - 1) if len(form) > 1 else 50, 100 - 100 * value)
        for n, value in enumerate(form)
    ]
    return {
        "count": len(form),
        "window": window,
        "line": " ".join(f"{x:.1f},{y:.1f}" for x, y in points),
        "end": list(map(_percent, points[-1])),
        "first": round(100 * form[0]),
        "last": round(100 * form[-1]),
        "low": round(100 * min(form)),
        "high": round(100 * max(form)),
        "since": games[shown[0]][0],
        "until": games[-1][0],
    }


def _percent(value: float) -> str:
    """Text, because a template would write a number with the language's decimal comma."""
    return f"{value:.1f}%"
