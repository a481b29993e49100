"""Places, points and the standings of a match."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rules_engine.rules import Rules
from rules_engine.view import SeatState

MATCH_LENGTHS = (1, 3, 5)
CHIP_STAKES = 20


class Standing(NamedTuple):
    points: int
    firsts: int
    place: int


class ChipItems(NamedTuple):
    """Chips won and lost in a finished game."""

    passes: int
    cards: int
    pool: int


def points(place: int, players: int) -> int:
    return players - place


def pool(seats: Sequence[SeatState]) -> int:
    """In a game for chips, each pass has paid one."""
    return sum(seat.passes_used for seat in seats)


def game_points(rules: Rules, seats: Sequence[SeatState]) -> tuple[int, ...]:
    """What each seat scored in a finished game: points, or chips won and lost."""
    if not rules.for_chips:
        return tuple(points(seat.place, len(seats)) for seat in seats if seat.place)
    return tuple(map(sum, chip_items(seats)))


def chip_items(seats: Sequence[SeatState]) -> tuple[ChipItems, ...]:
    left = sum(seat.cards for seat in seats)
    return tuple(
        ChipItems(-seat.passes_used, -seat.cards or left, 0 if seat.cards else pool(seats))
        for seat in seats
    )


def stakes(rules: Rules, players: int) -> int:
    """About how far first place scores above last. With chips it is not fixed."""
    return CHIP_STAKES if rules.for_chips else players - 1


def standings(
    games: Sequence[Sequence[int]], players: int, scored: Sequence[Sequence[int]] | None = None
) -> tuple[Standing, ...]:
    """Each seat's standing after `games`, given as places by seat.

    `scored` has each game's points by seat, where they do not follow from the places.
    Equal totals are split by more first places, and otherwise shared.
    """
    if scored is None:
        scored = [[points(place, players) for place in places] for places in games]
    totals = [
        (sum(game[seat] for game in scored), sum(places[seat] == 1 for places in games))
        for seat in range(players)
    ]
    return tuple(Standing(*mine, 1 + sum(other > mine for other in totals)) for mine in totals)
