"""What a game is worth to a seat. Search, training and tuning all aim at this and nothing else."""

from __future__ import annotations

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.jit import inner
from rules_engine.ai.kernel.machine import Ints
from rules_engine.ai.kernel.rules import place


@inner
def is_settled(s: Ints, seat: int) -> bool:
    """Whether the rest of the game can no longer change the seat's payoff."""
    return (s[at.OVER] | s[at.PLACE + seat]) != 0


@inner
def payoff(s: Ints, seat: int) -> int:
    if not s[at.FOR_CHIPS]:
        return s[at.PLAYERS] - place(s, seat)
    chips = -s[at.CARDS + seat] - s[at.PASSES_USED + seat]
    if s[at.CARDS + seat] == 0:
        for other in range(s[at.PLAYERS]):
            chips += s[at.CARDS + other] + s[at.PASSES_USED + other]
    return chips
