"""The rivals of the ranks. Each has one habit that a player can learn to use.

They are plain Python, and quick enough to think on an event loop.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps

from rules_engine.ai import easy, normal, thumb
from rules_engine.cards import JOKER, SEVEN
from rules_engine.moves import PASS, Move
from rules_engine.view import View

Style = Callable[[View, random.Random], Move]
Worth = tuple[int, ...]


def _minds_the_joker(style: Style) -> Style:
    """Plays the joker when Normal would, since whoever keeps it to the end loses."""

    @wraps(style)
    def choose(view: View, rng: random.Random) -> Move:
        if JOKER in view.hand and (move := normal.choose(view, rng)).joker_spot is not None:
            return move
        return style(view, rng) if view.plays else PASS

    return choose


@_minds_the_joker
def frog(view: View, rng: random.Random) -> Move:
    """Plays what does least for its own hand, and most for the others."""
    return _best(thumb.cards(view), rng, lambda move: thumb.selfishness(view, move), min)


def monkey(view: View, rng: random.Random) -> Move:
    """Spends all its passes but one at the start, and then plays at random."""
    if view.can_pass_safely and (view.seats[view.turn].passes_left or 0) > 1:
        return PASS
    return easy.choose(view, rng)


@_minds_the_joker
def bear(view: View, rng: random.Random) -> Move:
    """Plays the card furthest from the 7, even when its own cards wait behind another."""
    return _best(thumb.cards(view), rng, lambda move: (_from_seven(view, move),))


@_minds_the_joker
def tanuki(view: View, rng: random.Random) -> Move:
    """The rule of thumb without its passes."""
    return _best(thumb.cards(view), rng, lambda move: thumb.selfishness(view, move))


@_minds_the_joker
def fox(view: View, rng: random.Random) -> Move:
    """Plays a 6 or an 8 only when no other card can go, and even then may pass."""
    if others := [move for move in thumb.cards(view) if _from_seven(view, move) != 1]:
        return _best(others, rng, lambda move: thumb.selfishness(view, move))
    return rng.choice(thumb.choices(view))


@_minds_the_joker
def turtle(view: View, rng: random.Random) -> Move:
    """The rule of thumb, which passes unless a play leads to a card of its own."""
    return rng.choice(thumb.choices(view))


CHARACTERS: Mapping[str, Style] = {
    "monkey": monkey,
    "frog": frog,
    "rabbit": easy.choose,
    "bear": bear,
    "tanuki": tanuki,
    "panda": normal.choose,
    "fox": fox,
    "turtle": turtle,
}


def _best(
    moves: Sequence[Move],
    rng: random.Random,
    worth: Callable[[Move], Worth],
    pick: Callable[[Iterable[Worth]], Worth] = max,
) -> Move:
    worths = {move: worth(move) for move in moves}
    best = pick(worths.values())
    return rng.choice([move for move in moves if worths[move] == best])


def _from_seven(view: View, move: Move) -> int:
    return abs(view.rules.rank(thumb.spot_of(move)) - SEVEN)
