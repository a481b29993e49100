"""Hard: guesses the hidden hands from the play so far, and plays each move out on them.

NumPy and Numba are imported on first use, so that the rest of the engine does without them.
"""

from __future__ import annotations

import random
import threading
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from rules_engine.ai.gate import kernel_plays
from rules_engine.game import Game
from rules_engine.moves import Move
from rules_engine.rules import Rules
from rules_engine.view import View

if TYPE_CHECKING:
    from rules_engine.ai import search
    from rules_engine.ai.stuck import search as stuck

_warming = threading.Lock()


def choose(view: View, rng: random.Random) -> Move:
    return start_search(view, rng).best()


def start_search(
    view: View, rng: random.Random, effort: float = 1.0, blind: bool = False
) -> search.Search | stuck.Search:
    warm_up()
    return _search(view, rng, effort, blind)


def warm_up() -> None:
    """Compile the kernel, or load it from disk, so that no move has to wait for that."""
    with _warming:
        _run_once()


def is_warming_up() -> bool:
    """Whether a call of Hard would now have to wait for `warm_up`."""
    return _warming.locked() and not _run_once.cache_info().currsize


@cache
def _run_once() -> None:
    rng = random.Random(0)
    game = Game.deal(Rules(), 4, rng)
    _search(game.view(game.turn), rng, effort=0).points(game.legal_moves()[0])

    from rules_engine.ai.futures import Futures

    Futures(game.view(game.turn), game.legal_moves()[:1], rng).afresh()

    game = Game.deal(Rules.preset("pai_qi"), 4, rng)
    _search(game.view(game.turn), rng, effort=0)


def _search(
    view: View, rng: random.Random, effort: float, blind: bool = False
) -> search.Search | stuck.Search:
    from rules_engine.ai import model, search
    from rules_engine.ai.stuck import search as stuck

    if not kernel_plays(view.rules):
        return stuck.Search(view, rng, effort, blind)
    expected = replace(model.model_for(view), is_blind=blind)
    return search.Search(view, expected, rng, effort)
