"""What a seat needs from the last game of a match, to come first in the match."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules_engine import scoring
from rules_engine.rules import Rules


class Way(NamedTuple):
    """Take `place`, while each rival in `limits` takes the place given or a worse one."""

    place: int
    limits: tuple[tuple[int, int], ...] = ()  # seat and place


class Needs(NamedTuple):
    """The seat comes first if and only if the last game ends in one of the `ways`."""

    ways: tuple[Way, ...]  # best place first
    may_share: bool  # some of those endings leave a rival level, on first places too


def needs(rules: Rules, games: Sequence[Sequence[int]], seat: int) -> Needs | None:
    """`games` has the places by seat in all but the last game.

    None for chips and pips, where places alone decide nothing.
    """
    if not games or not scoring.of(rules).is_by_place:
        return None
    players = len(games[0])
    places, so_far = range(1, players + 1), scoring.standings(games, players)
    rivals = [rival for rival in range(players) if rival != seat]
    # When the first one out ends the game, the rest can tie.
    has_ties = rules.finish == "first_out"

    def total(who: int, place: int) -> tuple[int, int]:
        points, firsts, _place = so_far[who]
        return points + scoring.points(place, players), firsts + (place == 1)

    ways, may_share = [], False
    for place in places:
        mine, free = total(seat, place), [other for other in places if other != place]
        theirs = places if has_ties and 1 < place < players else free
        limits = {
            rival: next((other for other in theirs if total(rival, other) <= mine), players + 1)
            for rival in rivals
        }
        if not _fit(limits.values(), free):
            continue
        ways.append(Way(place, tuple(item for item in limits.items() if item[1] > free[0])))
        for rival, limit in limits.items():
            taken = limit + (limit == place)  # two who tie use up the next place too
            may_share |= total(rival, limit) == mine and _fit(
                (limits[other] for other in rivals if other != rival),
                [other for other in free if other != taken],
            )
    return Needs(tuple(ways), may_share)


def _fit(limits: Iterable[int], free: Sequence[int]) -> bool:
    """Whether everyone can keep to their limit at once. Ties never help: they only raise places."""
    return all(limit <= place for limit, place in zip(sorted(limits), free, strict=True))
