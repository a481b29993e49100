"""What Hard's guesses at the hidden hands add up to."""

import random
from dataclasses import replace

import numpy as np

from rules_engine.ai.encoding import mask
from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.machine import IntArray
from rules_engine.ai.model import Model, model_for
from rules_engine.ai.retracing import retrace
from rules_engine.ai.sampling import Sampler
from rules_engine.cards import Card
from rules_engine.dealing import pack
from rules_engine.view import View

WORLDS_A_CHAIN = 120
DOUBT = 0.002  # the room that a stated chance leaves for a rival whom none of the styles fits
FIRMNESS = 1.0  # the styles allow for more slips than steady players make, so reads run timid


def whereabouts(view: View, rng: random.Random) -> dict[Card, tuple[float, ...]]:
    sampler = _sampler(view, model_for(view), rng)
    read = _shares(sampler.draw(WORLDS_A_CHAIN), view)
    by_the_rules = _shares(sampler.draw(WORLDS_A_CHAIN // 2, strictness=0), view)
    chances = _firmer((1 - DOUBT) * read + DOUBT * by_the_rules, by_the_rules)
    chances[(read == 1) & (by_the_rules == 1)] = 1
    seen = view.hand | view.layout.down | view.layout.dead
    return {card: tuple(chances[:, card].tolist()) for card in pack(view.rules) if card not in seen}


def holds_none(
    view: View, cards: dict[int, frozenset[Card]], rng: random.Random, blind: bool = False
) -> dict[int, float]:
    """By seat, the chance that it holds none of its `cards`."""
    sampler = _sampler(view, replace(model_for(view), is_blind=blind), rng)
    worlds = sampler.draw(WORLDS_A_CHAIN // 2)
    return {n: float(np.mean(worlds[:, at.HAND + n] & mask(cards[n]) == 0)) for n in cards}


def _sampler(view: View, model: Model, rng: random.Random) -> Sampler:
    """The sampler takes the seat that is to move for the one that guesses."""
    past, seat = retrace(view), view.turn if view.seat is None else view.seat
    past.states[-1, at.TURN] = seat
    return Sampler(replace(view, turn=seat), past, model, rng)


def _shares(worlds: IntArray, view: View) -> np.ndarray:
    """By seat and card."""
    hands = worlds[:, at.HAND : at.HAND + view.players, np.newaxis]
    shares: np.ndarray = (hands >> np.arange(53) & 1).mean(axis=0)
    return shares


def _firmer(chances: np.ndarray, by_the_rules: np.ndarray) -> np.ndarray:
    """Strong reads move a little further from what the rules alone say."""
    surprise = chances / np.maximum(by_the_rules, DOUBT)
    firmer: np.ndarray = chances * surprise ** (FIRMNESS * chances**3)
    # Scaling seats and cards by turns brings back each seat's count and each card's total.
    for axis in (1, 0) * 100:
        now = firmer.sum(axis, keepdims=True)
        firmer *= chances.sum(axis, keepdims=True) / np.where(now, now, 1)
    return firmer
