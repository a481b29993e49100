"""The game so far as kernel states, whose hands hold only the cards that a seat can place."""

from typing import NamedTuple

import numpy as np

from rules_engine.ai.encoding import empty_table, mask, move_code
from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.machine import IntArray
from rules_engine.ai.kernel.stepping import replay
from rules_engine.cards import DECK, JOKER
from rules_engine.view import View


class Past(NamedTuple):
    states: IntArray  # before each move, and now
    moves: IntArray


def retrace(view: View) -> Past:
    moves = np.array([move_code(turn.move) for turn in view.history], np.int64)
    states = np.empty((len(moves) + 1, at.SIZE), np.int64)
    states[0] = _start(view)
    replay(states, moves)
    for n, seat in enumerate(view.seats):
        # Only their number can change this seat's payoff, so any cards will do.
        states[-1, at.GIVEN_UP + n] = (1 << seat.eliminated_with) - 1
    return Past(states, moves)


def _start(view: View) -> IntArray:
    """Take back every move."""
    hands = [mask(view.hand - {JOKER}) if n == view.seat else 0 for n in range(view.players)]
    cards = [seat.cards for seat in view.seats]
    down = mask(view.layout.down)
    joker_holder = view.seat if JOKER in view.hand else None
    for turn in reversed(view.history):
        put_down, spot = mask(turn.cards_down), turn.move.joker_spot
        down &= ~put_down
        cards[turn.seat] += put_down.bit_count()
        if spot is not None:
            joker_holder = turn.seat
            if turn.answered_by is not None:
                hands[turn.answered_by] |= 1 << spot
                put_down ^= 1 << spot
        hands[turn.seat] |= put_down
    if joker_holder is not None:
        hands[joker_holder] |= at.JOKER

    s = empty_table(view.rules, view.players)
    s[at.DOWN] = down
    s[at.TURN] = view.history[0].seat if view.history else view.turn
    for n, seat in enumerate(view.seats):
        if seat.eliminated:
            # The size of the hand as dealt, to within a card.
            cards[n] = max(cards[n] + 1, len(DECK) // view.players - len(seat.sevens))
        s[at.HAND + n], s[at.CARDS + n] = hands[n], cards[n]
        if seat.passes_allowed is not None:
            s[at.PASSES_LEFT + n] = seat.passes_allowed
    return s
