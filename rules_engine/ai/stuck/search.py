"""Hard: plays each move out with the tuned policy, on the same guessed deals."""

from __future__ import annotations

import random

import numpy as np
from numpy.typing import NDArray

from rules_engine.ai.kernel.machine import IntArray
from rules_engine.ai.stuck import guessing, playing, policy
from rules_engine.ai.stuck.masks import Terms, mask_of
from rules_engine.cards import DECK
from rules_engine.moves import Move
from rules_engine.scoring import stakes
from rules_engine.view import View

CHAINS, EACH = 16, 24  # deals
TRUST = 0.004  # the head start of the policy's own move, as a share of the stakes


class Search:
    def __init__(self, view: View, rng: random.Random, effort: float, blind: bool) -> None:
        self._view, terms, tuned = view, Terms.of(view.rules), policy.tuned(view.rules.stuck)
        worlds, _past, _misfits = guesses(view, rng, max(1, round(EACH * effort)), blind)
        self._points, self._wins = dict[Move, NDArray[np.float64]](), dict[Move, float]()
        for move in view.legal_moves():
            card, points = mask_of(view.rules, [move.card]), np.empty(len(worlds), np.float32)
            wins = playing.play_out(terms, worlds, card, view.turn, tuned, tuned, points)
            self._points[move] = points.reshape(CHAINS, -1).mean(axis=1, dtype=np.float64)
            self._wins[move] = wins / len(worlds)

    def points(self, move: Move) -> NDArray[np.float64]:
        """Each chain's mean."""
        return self._points[move]

    def chances(self, move: Move) -> tuple[float, float]:
        """Of winning, and of being eliminated."""
        return self._wins[move], 0.0

    def best(self) -> Move:
        worth = {move: float(points.mean()) for move, points in self._points.items()}
        worth[policy.best(self._view)] += TRUST * stakes(self._view.rules, self._view.players)
        return max(worth, key=worth.__getitem__)


def guesses(
    view: View, rng: random.Random, each: int, blind: bool = False
) -> tuple[IntArray, IntArray, int]:
    """Whole states; the past that goes with the last of them; and its misfits."""
    rules, state = view.rules, playing.state_of(view)
    seen = view.hand.union(view.layout.down, view.pile(view.seat))
    unseen = [mask_of(rules, [card]) for card in DECK if card not in seen]
    rng.shuffle(unseen)
    past = np.array(guessing.past_of(view), np.int64).reshape(-1, guessing.COLUMNS)
    for turn, move in zip(view.history, past, strict=True):
        if move[guessing.IS_HIDDEN] and rules.stuck == "cover":
            move[guessing.CARD] = card = unseen.pop()
            state[playing.PILE + turn.seat] |= card
    for n, seat in enumerate(view.seats):
        if n != view.seat:
            state[playing.HAND + n] = sum(unseen.pop() for _ in range(seat.cards))
    worlds = np.empty((CHAINS * each, playing.SIZE), np.int64)
    start, gifts = np.array(state, np.int64), np.empty(len(past), np.int64)
    terms, tuned, key = Terms.of(rules), policy.tuned(rules.stuck), rng.getrandbits(60)
    heeded = past[:0] if blind else past
    return worlds, past, guessing.guess(terms, tuned, start, heeded, gifts, key, worlds, each)
