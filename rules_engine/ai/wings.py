"""The order in which the empty spots of a layout can be filled."""

from rules_engine.cards import SEVEN, SUITS, Card, Suit
from rules_engine.layout import Layout

Wing = list[Card]


def behind(layout: Layout, spot: Card) -> list[Wing]:
    """The empty spots that wait on the open `spot`, nearest first. A 7 has two wings."""
    run = layout.row(spot.suit).run
    ways = [way for way in (-1, 1) if spot.rank == SEVEN or spot.step(-way) in run]
    # Until a row has wrapped, the far side is better reached from its own end.
    goes_round = layout.ends != "closed" and _has_wrapped(layout.with_cards([spot]), spot.suit)

    wings = []
    for way in ways:
        wing, card = [], spot.step(way)
        while card != spot and card not in run and card not in layout.dead:
            if not goes_round and card == layout.end(spot.suit, -way):
                break
            if card not in layout.down:
                wing.append(card)
            card = card.step(way)
        wings.append(wing)
    return wings


def waits(layout: Layout, hand: frozenset[Card]) -> dict[Card, int]:
    """For each card of `hand` within reach, how many cards others must play before it."""
    fewest = dict.fromkeys(hand & layout.open, 0)
    for spot in layout.open:
        for wing in behind(layout, spot):
            ahead = int(spot not in hand)
            for card in wing:
                if card in hand:
                    fewest[card] = min(ahead, fewest.get(card, ahead))
                else:
                    ahead += 1
    return fewest


def tunnel_risk(layout: Layout, hand: frozenset[Card]) -> float:
    """Roughly how many more turns the cards of `hand` can expect to wait as ends close."""
    if layout.ends != "tunnel":
        return 0
    risk = 0.0
    for suit in SUITS:
        if _has_wrapped(layout, suit):
            continue
        row = layout.spots(suit)
        seven = row.index(Card.of(suit, SEVEN))
        low = [card for card in reversed(row[:seven]) if card not in layout.down]
        high = [card for card in row[seven + 1 :] if card not in layout.down]
        for side in filter(None, (low, high)):
            # The side with further to go is the likelier to close, and is then filled backwards.
            setback = sum(max(0, len(side) - 1 - 2 * n) for n, c in enumerate(side) if c in hand)
            risk += setback * len(side) / (len(low) + len(high))
    return risk


def _has_wrapped(layout: Layout, suit: Suit) -> bool:
    return any(layout.end(suit, way) in layout.row(suit).run for way in (-1, 1))
