"""Guesses at the hidden hands that fit all that a view shows."""

import random

import numpy as np

from rules_engine.ai.encoding import mask
from rules_engine.ai.kernel import fitting
from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.explaining import gather
from rules_engine.ai.kernel.inference import draw_worlds
from rules_engine.ai.kernel.machine import IntArray
from rules_engine.ai.kernel.playout import WORLD_SIZE
from rules_engine.ai.model import Model
from rules_engine.ai.retracing import Past
from rules_engine.dealing import pack
from rules_engine.view import View

CHAINS = 16  # independent of each other, so their spread measures the noise
WARMING = (0.25, 0.5, 0.75, 1.0)  # how much the evidence counts, before a chain's first world
BURN_IN = 120  # steps at each of those
STEPS = 16  # between worlds


class Sampler:
    def __init__(
        self, view: View, past: Past, model: Model, rng: random.Random, burn_in: int = BURN_IN
    ) -> None:
        readable = [] if model.is_blind else _readable(view)
        self._evidence = gather(*past, readable, model.styles, model.network)
        unseen = _unseen(view, past)
        self._owners = _owners(view, past, len(unseen))
        self._barred = _barred(view, past)
        if model.is_blind:
            self._barred[: fitting.NOBODY] = self._barred[fitting.OWNERS : -1] = 0

        self._chains = np.zeros((CHAINS, fitting.CHAIN_SIZE), np.int64)
        self._chains[:, fitting.ORDER : fitting.ORDER + len(unseen)] = unseen
        for chain in self._chains:
            chain[fitting.KEY] = rng.getrandbits(62)
            styles = rng.choices(range(len(model.styles)), model.priors, k=view.players)
            chain[fitting.TABLE_STYLE], styles[view.turn] = styles[view.turn], model.own_style
            chain[fitting.GUESSED_STYLE : fitting.GUESSED_STYLE + view.players] = styles
        fitting.deal_to_fit(self._chains, self._owners, self._barred)
        for strictness in WARMING:
            self.draw(1, strictness, burn_in)

    def draw(self, each: int, strictness: float = 1.0, steps: int = STEPS) -> IntArray:
        """The next `each` worlds of the first chain, then of the second, and so on."""
        worlds = np.zeros((CHAINS * each, WORLD_SIZE), np.int64)
        strictness = float(strictness)  # given an int, Numba would compile the kernel again
        draw_worlds(
            self._chains, self._owners, self._barred, self._evidence, strictness, steps, worlds
        )
        return worlds


def _readable(view: View) -> list[int]:
    """The rivals whose moves a guess can explain: not those whose cards left unseen."""
    face_up = view.rules.eliminated_cards == "face_up"
    return [n for n, s in enumerate(view.seats) if n != view.turn and (face_up or not s.eliminated)]


def _unseen(view: View, past: Past) -> list[int]:
    """The cards that could be in more than one place, a mask each."""
    known = int(past.states[0, at.HAND : at.HAND + view.players].sum())
    known |= mask(view.layout.down | view.layout.dead)
    return [1 << card for card in pack(view.rules) if not known >> card & 1]


def _owners(view: View, past: Past, unseen: int) -> IntArray:
    owners: list[int] = []
    for n, seat in enumerate(view.seats):
        owners += [n] * (seat.cards - int(past.states[-1, at.HAND + n]).bit_count())
    return np.array(owners + [fitting.NOBODY] * (unseen - len(owners)), np.int64)


def _barred(view: View, past: Past) -> IntArray:
    barred = np.zeros((2, fitting.OWNERS), np.int64)
    fitting.find_barred(past.states, past.moves, barred.reshape(-1))
    if view.rules.eliminated_cards == "face_up":
        barred[:, fitting.NOBODY] = ~at.JOKER
    else:
        eliminated = [n for n, seat in enumerate(view.seats) if seat.eliminated]
        barred[:, fitting.NOBODY] = np.bitwise_and.reduce(barred[0, eliminated])
    return barred.reshape(-1)
