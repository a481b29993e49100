"""Computer players. Each gets one seat's `View`, never the game."""

import random
from collections.abc import Callable, Mapping

from rules_engine.ai import easy, hard, normal
from rules_engine.ai.characters import CHARACTERS
from rules_engine.ai.gate import kernel_plays
from rules_engine.ai.hard import is_warming_up, warm_up
from rules_engine.ai.stuck import policy
from rules_engine.moves import Move
from rules_engine.view import View

__all__ = [
    "CHARACTERS",
    "LEVELS",
    "choose_move",
    "is_warming_up",
    "kernel_plays",
    "thinks_long",
    "warm_up",
]

_LEVELS: Mapping[str, Callable[[View, random.Random], Move]] = {
    "easy": easy.choose,
    "normal": normal.choose,
    "hard": hard.choose,
}
LEVELS = tuple(_LEVELS)
_PLAYERS = {**_LEVELS, **CHARACTERS}


def choose_move(view: View, level: str, rng: random.Random) -> Move:
    """The move that a computer of this level, or this character, makes in this seat."""
    if level not in _PLAYERS:
        raise ValueError(f"no level {level!r}: choose from {', '.join(LEVELS)}")
    moves = view.legal_moves()
    if not moves:
        raise ValueError("it is not this seat's turn")
    if len(moves) == 1:
        return moves[0]
    if kernel_plays(view.rules) or level in ("easy", "hard"):
        return _PLAYERS[level](view, rng)
    # The characters' habits are about passing, so under the other rules they play as Normal.
    return policy.with_slips(view, rng)


def thinks_long(level: str) -> bool:
    """Whether its moves take too long to be chosen on an event loop."""
    return level == "hard"
