"""Moves played out to the end on the same guessed deals, to see what comes of each."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rules_engine.ai.encoding import mask, move_code, move_of
from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel import tracing
from rules_engine.ai.kernel.machine import IntArray
from rules_engine.ai.kernel.planning import blank_notes, plan_out
from rules_engine.ai.model import model_for
from rules_engine.ai.retracing import retrace
from rules_engine.ai.sampling import Sampler
from rules_engine.cards import Card
from rules_engine.dealing import pack
from rules_engine.moves import Move
from rules_engine.view import View

WORLDS_A_CHAIN = 64
# With Hard's own short steps, so few worlds would still lean toward the chains' first guesses,
# and their chances would contradict those of a review.
BURN_IN, STEPS = 720, 64

Deals = NDArray[np.bool_]  # for each deal, whether something happens in it


@dataclass(frozen=True)
class Endings:
    """What came of one move, on each deal."""

    view: View
    worlds: IntArray
    traces: IntArray

    @property
    def payoffs(self) -> IntArray:
        return self.traces[:, tracing.PAYOFF]

    @property
    def are_whole(self) -> Deals:
        """Whether all the moves were kept."""
        return self.traces[:, tracing.LENGTH] <= tracing.MOST_MOVES

    def eliminated(self, seat: int) -> Deals:
        return self.traces[:, tracing.ELIMINATED + seat] > 0

    def ahead(self, seat: int, of: int) -> Deals:
        return self.traces[:, tracing.PLACE + seat] < self.traces[:, tracing.PLACE + of]

    def released(self, seat: int, card: Card) -> Deals:
        """As its only move, or with an eliminated hand, and in time for the mover to use it."""
        return self.traces[:, tracing.RELEASED + seat] >> int(card) & 1 > 0

    def holds_any(self, seat: int, cards: Iterable[Card]) -> Deals:
        return self.worlds[:, at.HAND + seat] & mask(cards) > 0

    def hands(self, deal: int) -> tuple[frozenset[Card], ...]:
        masks = self.worlds[deal, at.HAND : at.HAND + self.view.players].tolist()
        return tuple(frozenset(c for c in pack(self.view.rules) if m >> c & 1) for m in masks)

    def moves(self, deal: int) -> tuple[Move, ...]:
        trace = self.traces[deal].tolist()
        return tuple(map(move_of, trace[tracing.MOVES :][: trace[tracing.LENGTH]]))


class Futures:
    def __init__(self, view: View, moves: Sequence[Move], rng: random.Random) -> None:
        self._view, self._rng = view, rng
        self._model, self._past = model_for(view), retrace(view)
        self._notes = {move: blank_notes() for move in moves}

    def rehearse(self) -> list[Endings]:
        """Let each move learn its follow-ups, as in the search, and play it out on those deals."""
        worlds, model = self._deal(), self._model
        payoffs, seat = np.empty(len(worlds), np.float32), self._view.turn
        for move, notes in self._notes.items():
            plan_out(worlds, move_code(move), seat, model.styles, model.network, notes, payoffs)
        return [self._trace(worlds, move) for move in self._notes]

    def afresh(self) -> list[Endings]:
        """On deals that owe nothing to the earlier ones."""
        worlds = self._deal()
        return [self._trace(worlds, move) for move in self._notes]

    def _deal(self) -> IntArray:
        sampler = Sampler(self._view, self._past, self._model, self._rng, BURN_IN)
        return sampler.draw(WORLDS_A_CHAIN, steps=STEPS)

    def _trace(self, worlds: IntArray, move: Move) -> Endings:
        traces, model = np.zeros((len(worlds), tracing.TRACE_SIZE), np.int64), self._model
        code, notes = move_code(move), self._notes[move]
        tracing.trace_out(worlds, code, model.styles, model.network, notes, traces)
        return Endings(self._view, worlds, traces)
