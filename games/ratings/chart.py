"""The geometry of a rating's history, drawn against the computer's three levels."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from games.ratings.scale import ANCHORS
from games.words import LEVEL_NAMES

_MARGIN = 20


def levels() -> list[tuple[object, int]]:
    return [(LEVEL_NAMES[level], rating) for level, rating in ANCHORS.items()]


def rating_chart(history: Sequence[tuple[datetime, int]]) -> dict[str, Any]:
    """`history` is oldest first, and starts before the first game."""
    ratings = [rating for _at, rating in history]
    top = max(*ratings, *ANCHORS.values()) + _MARGIN
    bottom = min(*ratings, *ANCHORS.values()) - _MARGIN

    # Text, because a template would write a number with the language's decimal comma.
    def y(rating: int) -> str:
        return f"{100 * (top - rating) / (top - bottom):.1f}"

    line = (f"{100 * n / (len(ratings) - 1):.1f},{y(rating)}" for n, rating in enumerate(ratings))
    return {
        "count": len(ratings) - 1,
        "line": " ".join(line),
        "end": y(ratings[-1]),
        "levels": [(name, rating, y(rating)) for name, rating in levels()],
        "first": ratings[0],
        "last": ratings[-1],
        "low": min(ratings),
        "high": max(ratings),
        "since": history[0][0],
        "until": history[-1][0],
    }
