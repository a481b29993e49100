"""What a game is worth to a seat. Search, training and tuning all aim at this and nothing else."""

from __future__ import annotations

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.jit import inner
from rules_engine.ai.kernel.machine import Ints, lowest
from rules_engine.ai.kernel.rules import bit_of, place
from rules_engine.scoring import JOKER_PIPS


@inner
def is_settled(s: Ints, seat: int) -> bool:
    """Whether the rest of the game can no longer change the seat's payoff."""
    return (s[at.OVER] | s[at.PLACE + seat]) != 0


@inner
def payoff(s: Ints, seat: int) -> int:
    if s[at.SCORING] == at.PLACES:
        return s[at.PLAYERS] - place(s, seat)
    if place(s, seat) != 1:
        return -loss_of(s, seat)
    won = 0
    if s[at.SCORING] == at.CHIPS:
        for other in range(s[at.PLAYERS]):
            won += loss_of(s, other) * (other != seat)
    return won


@inner
def loss_of(s: Ints, seat: int) -> int:
    for_chips = s[at.SCORING] == at.CHIPS
    loss, cards = s[at.PASSES_USED + seat] * for_chips, s[at.HAND + seat] | s[at.GIVEN_UP + seat]
    while cards:
        pips = JOKER_PIPS if cards == at.JOKER else bit_of(s, lowest(cards)) + 1
        loss += 1 if for_chips else pips
        cards &= cards - 1
    return loss
