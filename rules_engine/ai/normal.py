"""Normal: rules of thumb, with no search and no guessing at other hands."""

import random

from rules_engine import scoring
from rules_engine.ai import wings
from rules_engine.cards import JOKER, Card
from rules_engine.moves import PASS, Move
from rules_engine.view import View

GIFT_COST = 0.3  # of bringing on a rival's card, against 1 for drawing out one that is needed
TUNNEL_WEIGHT = 3  # of a turn that a tunnel may add to the wait for a card
PIP_WEIGHT = 0.02  # of each pip shed, against the same 1
LATE_PIP_WEIGHT = 0.3  # once a rival is down to the last card
BLOCK_CHANCE = 0.15  # sets the strength, since blocking is what hurts Easy most
PASSES_KEPT = 1  # never spent on a block
SHED_JOKER_AT = 6  # cards in hand
DODGE_JOKER_AT = 8


def choose(view: View, rng: random.Random) -> Move:
    if not view.plays or _waits_to_shed_joker(view):
        return PASS
    worth = {move: _worth(view, move) for move in _candidates(view)}
    if _dodges_joker(view):
        worth = {move: -value for move, value in worth.items()}
    elif max(worth.values()) < 0 and _can_block(view) and rng.random() < BLOCK_CHANCE:
        return PASS
    best = max(worth.values())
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


def _worth(view: View, move: Move) -> float:
    """What a play does for this hand, less what it does for the others."""
    played = [card for card in (move.joker_spot, move.card) if card is not None]
    layout, hand = view.layout.with_cards(played), view.hand.difference(played)
    before = wings.waits(view.layout, view.hand)
    # The joker brings cards nearer; setting off a tunnel can push them away.
    nearer = sum(before.get(card, wait) - wait for card, wait in wings.waits(layout, hand).items())
    safer = wings.tunnel_risk(view.layout, view.hand) - wings.tunnel_risk(layout, hand)
    opened = sum(_wing_worth(wing, view.hand) for wing in wings.behind(view.layout, played[0]))
    return opened + nearer + TUNNEL_WEIGHT * (safer + min(nearer, 0)) + _shed(view, move)


def _shed(view: View, move: Move) -> float:
    """Nothing, unless some cards cost more than others to be left with."""
    cards = filter(None, (move.joker_spot and JOKER, move.card))
    extra = sum(scoring.of(view.rules).card_price(view.rules, card) - 1 for card in cards)
    fewest = min(view.seats[seat].cards for seat in view.still_playing if seat != view.seat)
    return extra * (LATE_PIP_WEIGHT if fewest == 1 else PIP_WEIGHT)


def _wing_worth(wing: wings.Wing, hand: frozenset[Card]) -> float:
    """Rivals' cards ahead of one's own must be drawn out. A wing of only theirs is a gift."""
    reach = max((n for n, card in enumerate(wing, 1) if card in hand), default=0)
    if not reach:
        return -GIFT_COST * len(wing)
    return sum(card not in hand for card in wing[:reach])


def _can_block(view: View) -> bool:
    """A block spends a turn, so it pays only where it can run a rival out of passes."""
    if not view.can_pass_safely or _must_shed_joker(view):
        return False
    passes_left = view.seats[view.turn].passes_left
    if passes_left is None or passes_left <= PASSES_KEPT:
        return False
    # A hand that waits for nobody does best to race.
    return any(wings.waits(view.layout, view.hand).values())


def _must_shed_joker(view: View) -> bool:
    return JOKER in view.hand and not view.rules.joker_last and len(view.hand) <= SHED_JOKER_AT


def _waits_to_shed_joker(view: View) -> bool:
    """One more plain card would leave a hand from which the joker can never be played."""
    fewest = 3 if view.rules.joker == "bridge" else 2
    return (
        _must_shed_joker(view)
        and len(view.hand) == fewest
        and all(move.joker_spot is None for move in view.plays)
        and view.can_pass_safely
    )


def _dodges_joker(view: View) -> bool:
    """Late in a duel, a card kept back is the one that the joker forces out.

    Whoever is left with the joker loses, so the usual order of play is turned round.
    """
    return (
        view.rules.joker != "none"
        and not view.rules.joker_last
        and len(view.still_playing) == 2
        and len(view.hand) <= DODGE_JOKER_AT
    )
