"""The four rows on the table."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules_engine.cards import ROWS, SEVENS, SUITS, Card, Suit
from rules_engine.rules import Ace, Ends

_TO_THE_END = {"low": {-1: 6, 1: 6}, "high": {-1: 5, 1: 7}}  # steps from the 7, down and up
ROW_CARDS = tuple(frozenset(row) for row in ROWS)


class Row(NamedTuple):
    run: frozenset[Card]  # the unbroken run that holds the 7
    open: frozenset[Card]
    closed_end: Card | None  # the spot that a tunnel shut


@dataclass(frozen=True)
class Layout:
    """The cards that are down. Runs and open spots follow from those alone."""

    ends: Ends = "closed"
    down: frozenset[Card] = frozenset()
    dead: frozenset[Card] = frozenset()
    ace: Ace = "low"
    six_then_eight: bool = False

    def spots(self, suit: Suit) -> tuple[Card, ...]:
        """From left to right."""
        return ROWS[suit] if self.ace == "low" else (*ROWS[suit][1:], ROWS[suit][0])

    def end(self, suit: Suit, way: int) -> Card:
        """A row's last spot downward (-1) or upward (1)."""
        return SEVENS[suit].step(way * _TO_THE_END[self.ace][way])

    def is_end(self, card: Card) -> bool:
        return card in (self.end(card.suit, -1), self.end(card.suit, 1))

    def beyond(self, card: Card) -> tuple[Card, ...]:
        """With closed ends, the spots that cannot be filled before this one, nearest first."""
        spots = self.spots(card.suit)
        at, seven = spots.index(card), spots.index(SEVENS[card.suit])
        below, above = spots[:seven][::-1], spots[seven + 1 :]
        if self.six_then_eight and abs(at - seven) <= 1:
            order = (spots[seven], below[0], above[0], *below[1:], *above[1:])
            return order[order.index(card) + 1 :]
        if at == seven:
            return (*below, *above)
        return spots[:at][::-1] if at < seven else spots[at + 1 :]

    def row(self, suit: Suit) -> Row:
        row = _row(suit, self.down & ROW_CARDS[suit], self.ends, self.ace)
        if self.six_then_eight and 0 < len(row.run) < 3:
            next_card = SEVENS[suit].step(-1 if len(row.run) == 1 else 1)
            return row._replace(open=frozenset({next_card}))
        return row

    @cached_property
    def open(self) -> frozenset[Card]:
        return frozenset().union(*(self.row(suit).open for suit in SUITS)) - self.dead

    @cached_property
    def stranded(self) -> frozenset[Card]:
        return self.down.difference(*(self.row(suit).run for suit in SUITS))

    @cached_property
    def closed_ends(self) -> frozenset[Card]:
        return frozenset(filter(None, (self.row(suit).closed_end for suit in SUITS)))

    def with_cards(self, cards: Iterable[Card]) -> Layout:
        return Layout(self.ends, self.down.union(cards), self.dead, self.ace, self.six_then_eight)

    def with_dead(self, spot: Card) -> Layout:
        return replace(self, dead=self.dead | {spot})

    def neighbours(self, spot: Card) -> list[Card]:
        wraps = self.ends != "closed"
        return [spot.step(way) for way in (-1, 1) if wraps or spot != self.end(spot.suit, way)]


@lru_cache(maxsize=8192)
def _row(suit: Suit, down: frozenset[Card], ends: Ends, ace: Ace) -> Row:
    seven = SEVENS[suit]
    if seven not in down:
        return Row(frozenset(), frozenset({seven}), None)
    if len(down) == len(ROWS[suit]):
        return Row(down, frozenset(), None)

    to_end = _TO_THE_END[ace]
    limits = to_end if ends == "closed" else dict.fromkeys(to_end, len(down))
    reach = {way: _reach(seven, way, down, limit) for way, limit in limits.items()}
    run = frozenset(seven.step(by) for by in range(-reach[-1], reach[1] + 1))
    beyond = {way: seven.step(way * (steps + 1)) for way, steps in reach.items()}
    # Had the run reached both ends, the row would be full.
    finished = next((way for way, steps in reach.items() if steps >= to_end[way]), None)

    if finished is None or ends == "linked":
        return Row(run, frozenset(beyond.values()), None)
    onward, other = beyond[finished], beyond[-finished]
    if ends == "closed":
        return Row(run, frozenset({other}), None)
    return Row(run, frozenset({onward}), None if other == onward else other)


def _reach(seven: Card, way: int, down: frozenset[Card], limit: int) -> int:
    steps = 0
    while steps < limit and seven.step(way * (steps + 1)) in down:
        steps += 1
    return steps
