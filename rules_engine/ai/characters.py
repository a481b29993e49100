"""The rivals of the ranks, weakest first. Each has one habit that a player can learn to use."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping

from rules_engine.ai import easy, normal, thumb, wings
from rules_engine.cards import SEVEN
from rules_engine.moves import PASS, Move
from rules_engine.view import View


def frog(view: View, rng: random.Random) -> Move:
    """Plays the card nearest the 7."""
    return _one_of(_cards(view), rng, lambda move: -_from_seven(view, move))


def monkey(view: View, rng: random.Random) -> Move:
    """Spends its passes at once, all but one."""
    if _may_pass(view) and (view.seats[view.turn].passes_left or 0) > 1:
        return PASS
    return easy.choose(view, rng)


def bear(view: View, rng: random.Random) -> Move:
    """Plays the card furthest from the 7."""
    return _one_of(_cards(view), rng, lambda move: _from_seven(view, move))


def fox(view: View, rng: random.Random) -> Move:
    """The rule of thumb, but a 6 or an 8 stays in hand unless Fox needs what lies behind it."""
    return rng.choice(thumb.choices(view))


def tanuki(view: View, rng: random.Random) -> Move:
    """Plays toward its own furthest card, and never holds back."""
    return _one_of(_cards(view), rng, lambda move: _reach(view, move))


def turtle(view: View, rng: random.Random) -> Move:
    """Passes rather than help."""
    return rng.choice(thumb.choices(view))


CHARACTERS: Mapping[str, Callable[[View, random.Random], Move]] = {
    "frog": frog,
    "monkey": monkey,
    "rabbit": easy.choose,
    "bear": bear,
    "panda": normal.choose,
    "tanuki": tanuki,
    "fox": fox,
    "turtle": turtle,
}


def _cards(view: View) -> list[Move]:
    return [move for move in view.plays if move.joker_spot is None] or list(view.plays)


def _one_of(moves: list[Move], rng: random.Random, worth: Callable[[Move], float]) -> Move:
    best = max(map(worth, moves))
    return rng.choice([move for move in moves if worth(move) == best])


def _may_pass(view: View) -> bool:
    return view.pass_bar is None and not view.pass_eliminates


def _from_seven(view: View, move: Move) -> int:
    spot = move.joker_spot or move.card
    assert spot is not None
    return abs(view.rules.rank(spot) - SEVEN)


def _reach(view: View, move: Move) -> int:
    spot = move.joker_spot or move.card
    assert spot is not None
    behind = wings.behind(view.layout, spot)
    return max((n for w in behind for n, card in enumerate(w, 1) if card in view.hand), default=0)
