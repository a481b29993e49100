"""The order in which the empty spots of a layout can be filled."""

from __future__ import annotations

from rules_engine.cards import ACE, KING, SEVEN, Card
from rules_engine.layout import Layout

Lane = list[Card]


def behind(layout: Layout, spot: Card) -> list[Lane]:
    """The empty spots that wait on the open `spot`, nearest first. A 7 has two lanes."""
    run = layout.row(spot.suit).run
    ways = [way for way in (-1, 1) if spot.rank == SEVEN or spot.step(-way) in run]
    wrapped = any(card.rank in (ACE, KING) for card in layout.with_cards([spot]).row(spot.suit).run)
    # Until a row has wrapped, the far side is better reached from its own end.
    goes_round = wrapped and layout.ends != "closed"

    lanes = []
    for way in ways:
        lane, card = [], spot.step(way)
        while card != spot and card not in run and card not in layout.dead:
            if not goes_round and card.rank == (ACE if way == 1 else KING):
                break
            if card not in layout.down:
                lane.append(card)
            card = card.step(way)
        lanes.append(lane)
    return lanes


def waits(layout: Layout, hand: frozenset[Card]) -> dict[Card, int]:
    """For each card of `hand` within reach, how many cards others must play before it."""
    fewest = dict.fromkeys(hand & layout.open, 0)
    for spot in layout.open:
        for lane in behind(layout, spot):
            ahead = int(spot not in hand)
            for card in lane:
                if card in hand:
                    fewest[card] = min(ahead, fewest.get(card, ahead))
                else:
                    ahead += 1
    return fewest
