"""A tuned linear policy, which reads only its own hand and pile, and the layout."""

from __future__ import annotations

import json
import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rules_engine.ai import easy
from rules_engine.ai.stuck.masks import (
    HIGH,
    LOW,
    SEVENS,
    Terms,
    count,
    either_side,
    ends,
    highest,
    killed_by,
    mask_of,
    pips,
)
from rules_engine.moves import Move
from rules_engine.view import View

FILE = Path(__file__).with_name("weights.json")
SLIPS = 0.3  # the share of Normal's choices that it makes as Easy would


class Weights(NamedTuple):
    """Of what is true of one card. Pips count in tens."""

    any_card: float  # against a stop, which scores nothing
    hand_size: float
    pips: float
    is_killed: float
    is_seven: float
    is_end: float
    own_behind: float
    own_pips_behind: float
    next_is_own: float
    needed: float  # rivals' cards between it and the furthest own card behind it
    needs_any: float
    spare: float  # rivals' cards beyond that
    spare_pips: float
    only_rivals_behind: float
    own_ahead: float
    rivals_ahead: float
    any_rival_ahead: float
    pips_at_risk: float  # its own and those behind it, times the rivals' cards ahead


class Policy(NamedTuple):
    play: Weights
    face_down: Weights  # to cover or give


@cache
def tuned(stuck: str) -> Policy:
    stored = json.loads(FILE.read_text("utf-8"))[stuck]
    return Policy(*(Weights(**stored[name]) for name in Policy._fields))


def score(terms: Terms, weights: Weights, card: int, hand: int, down: int, killed: int) -> float:
    """No card is a stop, which is never worth keeping a last card for."""
    if not card:
        return 0.0 if hand & hand - 1 else -99.0
    ahead, behind = either_side(terms, card)
    behind &= ~killed
    own, rivals_ahead = behind & hand, count(ahead & ~down & ~hand)
    low, high = own & LOW, own & HIGH
    reach = behind & LOW & -(low & -low)
    if high:
        reach |= behind & HIGH & (1 << highest(high)) - 1
    needed, spare = count(reach & ~hand), behind & ~reach & ~hand
    its_pips, own_pips = 0.1 * pips(card & ~killed), 0.1 * pips(own)
    return (
        weights.any_card
        + weights.hand_size * 0.2 * count(hand)
        + weights.pips * its_pips
        + weights.is_killed * count(card & killed)
        + weights.is_seven * count(card & SEVENS)
        + weights.is_end * count(card & ends(terms))
        + weights.own_behind * count(own)
        + weights.own_pips_behind * own_pips
        + weights.next_is_own * count(own & (card << 1 | card >> 1))
        + weights.needed * needed
        + weights.needs_any * min(needed, 1)
        + weights.spare * 0.5 * count(spare)
        + weights.spare_pips * 0.05 * pips(spare)
        + weights.only_rivals_behind * (0 if own else min(count(spare), 1))
        + weights.own_ahead * count(ahead & hand)
        + weights.rivals_ahead * rivals_ahead
        + weights.any_rival_ahead * min(rivals_ahead, 1)
        + weights.pips_at_risk * 0.3 * (its_pips + own_pips) * rivals_ahead
    )


def scores(view: View, policy: Policy) -> dict[Move, float]:
    rules, terms = view.rules, Terms.of(view.rules)
    weights = policy.play if view.plays else policy.face_down
    hand, down = mask_of(rules, view.hand), mask_of(rules, view.layout.down)
    killed = killed_by(mask_of(rules, view.pile(view.seat)))
    return {
        move: score(terms, weights, mask_of(rules, [move.card]), hand, down, killed)
        for move in view.legal_moves()
    }


def best(view: View) -> Move:
    worth = scores(view, tuned(view.rules.stuck))
    return max(worth, key=worth.__getitem__)


def with_slips(view: View, rng: random.Random) -> Move:
    return easy.choose(view, rng) if rng.random() < SLIPS else best(view)
