"""What each legal move is worth, and who holds what, judged on what the seat knows."""

from __future__ import annotations

import math
import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from rules_engine.ai import hard
from rules_engine.ai.gate import require_kernel
from rules_engine.cards import Card
from rules_engine.game import Game
from rules_engine.moves import Move
from rules_engine.view import View

if TYPE_CHECKING:
    from rules_engine.ai.futures import Futures


class Odds(NamedTuple):
    win: float
    eliminated: float


@dataclass(frozen=True)
class Evaluation:
    points: dict[Move, float]  # expected, for every legal move
    best: Move  # Hard's move; in a close call, not always the one with most points
    _by_chain: dict[Move, tuple[float, ...]] = field(repr=False)
    odds: dict[Move, Odds] = field(default_factory=dict)  # from the same playouts

    def noise(self, a: Move, b: Move) -> float:
        """The standard error of `points[a] - points[b]`.

        Both moves are played on the same deals. The deals of one chain resemble each other,
        so only whole chains count as samples.
        """
        gaps = [x - y for x, y in zip(self._by_chain[a], self._by_chain[b], strict=True)]
        return statistics.stdev(gaps) / math.sqrt(len(gaps))


def points_of(game: Game, seat: int) -> float:
    """What an `Evaluation` foresees. Where cards are covered, the pips under the rivals' mean.

    There a move can cost the rivals more than it saves, and the lowest total wins.
    """
    points = game.points
    if game.rules.stuck != "cover":
        return points[seat]
    return points[seat] - (sum(points) - points[seat]) / (game.players - 1)


def rng_for(view: View, purpose: str) -> random.Random:
    """The same numbers for the same view in any process, whatever the hidden cards are."""
    moves = [str(turn.move) for turn in view.history]
    return random.Random(f"{purpose} {view.seat} {sorted(view.hand)} {moves}")


def evaluate(
    view: View, rng: random.Random, effort: float = 1.0, blind: bool = False
) -> Evaluation:
    """`effort` scales the playouts. At 1, `best` is what `choose_move` gives for the same `rng`.

    A `blind` look guesses the hands from the card counts alone.
    """
    if not view.my_turn:
        raise ValueError("it is not this seat's turn")
    if not 0 < effort < math.inf:
        raise ValueError(f"effort must be above zero, not {effort}")
    search = hard.start_search(view, rng, effort, blind)
    by_chain = {move: tuple(search.points(move).tolist()) for move in view.legal_moves()}
    points = {move: statistics.fmean(means) for move, means in by_chain.items()}
    odds = {move: Odds(*search.chances(move)) for move in points}
    return Evaluation(points, search.best(), by_chain, odds)


def whereabouts(view: View, rng: random.Random) -> dict[Card, tuple[float, ...]]:
    """For each card that the seat cannot see, the chance that each seat holds it.

    They add up to less than one where the card may have left the game face down.
    """
    require_kernel(view.rules, "whereabouts")
    hard.warm_up()
    from rules_engine.ai import reading

    return reading.whereabouts(view, rng)


def futures(view: View, moves: Sequence[Move], rng: random.Random) -> Futures:
    """For playing these moves out to the end of the game."""
    require_kernel(view.rules, "futures")
    if not set(moves) <= set(view.legal_moves()) or len(set(moves)) < len(moves):
        raise ValueError("the moves must be legal, and differ")
    hard.warm_up()
    from rules_engine.ai.futures import Futures

    return Futures(view, moves, rng)
