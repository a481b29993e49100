"""Places, points and the standings of a match."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

MATCH_LENGTHS = (1, 3, 5)


class Standing(NamedTuple):
    points: int
    firsts: int
    place: int


def points(place: int, players: int) -> int:
    return players - place


def standings(games: Sequence[Sequence[int]], players: int) -> tuple[Standing, ...]:
    """Each seat's standing after `games`, given as places by seat.

    Equal totals are split by more first places, and otherwise shared.
    """
    totals = [
        (
            sum(points(places[seat], players) for places in games),
            sum(places[seat] == 1 for places in games),
        )
        for seat in range(players)
    ]
    return tuple(Standing(*mine, 1 + sum(other > mine for other in totals)) for mine in totals)
