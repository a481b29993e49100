"""Normal: rules of thumb, with no look-ahead and no guessing at other hands."""

from __future__ import annotations

import random

from rules_engine.ai import lanes
from rules_engine.cards import JOKER, Card
from rules_engine.moves import PASS, Move
from rules_engine.view import View

GIFT_COST = 0.3  # of letting a rival's card nearer, against 1 for bringing on one's own
BLOCK_CHANCE = 0.15  # sets the strength: blocking is what beats Easy most
PASSES_KEPT = 1  # never spent on a block
SHED_JOKER_AT = 4  # cards in hand


def choose(view: View, rng: random.Random) -> Move:
    if not view.plays:
        return PASS
    worth = {move: _worth(view, move) for move in _candidates(view)}
    best = max(worth.values())
    if best < 0 and _can_block(view) and rng.random() < BLOCK_CHANCE:
        return PASS
    return rng.choice([move for move, value in worth.items() if value == best])


def _candidates(view: View) -> list[Move]:
    """Either the joker moves or the plain cards."""
    jokers = [move for move in view.plays if move.joker_spot is not None]
    cards = [move for move in view.plays if move.joker_spot is None]
    if not jokers or not cards:
        return jokers or cards
    # A bridge sheds two cards at once, and the chance may not come again.
    if view.rules.joker == "bridge" or _must_shed_joker(view):
        return jokers
    breaks = [move for move in jokers if move.joker_spot in view.held and _worth(view, move) > 0]
    # Otherwise the joker is worth more kept, as a play for a turn that has none.
    return breaks or cards


def _must_shed_joker(view: View) -> bool:
    return JOKER in view.hand and not view.rules.joker_last and len(view.hand) <= SHED_JOKER_AT


def _worth(view: View, move: Move) -> float:
    """What a play does for this hand, less what it does for the others."""
    spot = move.joker_spot or move.card
    assert spot is not None
    played = {card for card in (move.joker_spot, move.card) if card is not None}
    before = lanes.waits(view.layout, view.hand)
    after = lanes.waits(view.layout.with_cards(played), view.hand - played)
    # The joker brings cards nearer; setting off a tunnel can push them away.
    nearer = sum(before.get(card, wait) - wait for card, wait in after.items())
    return nearer + sum(_lane_worth(lane, view.hand) for lane in lanes.behind(view.layout, spot))


def _lane_worth(lane: lanes.Lane, hand: frozenset[Card]) -> float:
    """Rivals' cards ahead of one's own must be drawn out. A lane of only theirs is a gift."""
    reach = max((n for n, card in enumerate(lane, 1) if card in hand), default=0)
    if not reach:
        return -GIFT_COST * len(lane)
    return sum(card not in hand for card in lane[:reach])


def _can_block(view: View) -> bool:
    """A block spends a turn, so it pays only where it can run a rival out of passes."""
    if view.pass_bar or view.pass_eliminates or _must_shed_joker(view):
        return False
    passes_left = view.seats[view.turn].passes_left
    if passes_left is None or passes_left <= PASSES_KEPT:
        return False
    # A hand that waits for nobody does best to race.
    return any(lanes.waits(view.layout, view.hand).values())
