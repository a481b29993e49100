"""What a move does to the layout and to the hand, as far as its player can see."""

from dataclasses import dataclass
from functools import cached_property

from rules_engine import scoring
from rules_engine.ai import wings
from rules_engine.ai.gate import require_kernel
from rules_engine.cards import JOKER, Card, Suit
from rules_engine.layout import Layout
from rules_engine.moves import Move
from rules_engine.view import View

Cards = tuple[Card, ...]


@dataclass(frozen=True)
class Effects:
    """Cards are listed nearest first."""

    view: View
    move: Move

    def __post_init__(self) -> None:
        require_kernel(self.view.rules, "this kind of reason")

    @cached_property
    def laid(self) -> Cards:
        return tuple(filter(None, (self.move.joker_spot, self.move.card)))

    @cached_property
    def layout(self) -> Layout:
        return self.view.layout.with_cards(self.laid)

    @cached_property
    def hand(self) -> frozenset[Card]:
        return self.view.hand.difference(self.laid, [JOKER] if self.move.joker_spot else [])

    @cached_property
    def opened(self) -> frozenset[Card]:
        """The new spots at which someone else can play."""
        return self.layout.open - self.view.layout.open - self.hand

    @cached_property
    def behind(self) -> Cards:
        """Everyone's cards that were waiting behind those played."""
        sides = wings.behind(self.view.layout, self.laid[0]) if self.laid else []
        return tuple(card for side in sides for card in side if card not in self.laid)

    @property
    def own_behind(self) -> Cards:
        return tuple(card for card in self.behind if card in self.hand)

    @property
    def others_behind(self) -> Cards:
        return tuple(card for card in self.behind if card not in self.hand)

    @property
    def gift(self) -> Cards:
        """The cards behind, if none of them is in this hand."""
        return () if self.own_behind else self.behind

    @cached_property
    def own_nearer(self) -> Cards:
        """Cards of this hand that have fewer to wait for, by either way round the row."""
        return tuple(c for c, change in self._changes.items() if change < 0 and c in self.hand)

    @cached_property
    def own_further(self) -> Cards:
        """Cards of this hand that a tunnel's closing end has set back."""
        return tuple(c for c, change in self._changes.items() if change > 0 and c in self.hand)

    @cached_property
    def shut(self) -> Cards:
        return tuple(self.layout.closed_ends - self.view.layout.closed_ends)

    @cached_property
    def waiting(self) -> dict[Card, int]:
        """The cards of this hand that wait on other players, and for how many cards."""
        alone = self.layout  # what this hand could make of it, going round the tunnel if need be
        while ready := alone.open & self.hand:
            alone = alone.with_cards([min(ready)])
        counts = sorted(wings.waits(self.layout, self.hand).items())
        return {card: count for card, count in counts if count and card not in alone.down}

    @cached_property
    def helped(self) -> Cards:
        """The waiting cards that this move leads toward."""
        waiting = self.waiting.keys() - set(self.own_further)
        return tuple(card for card in self.own_behind if card in waiting)

    @property
    def longest_wait(self) -> int:
        return max((self.waiting[card] for card in self.helped), default=0)

    @property
    def playable(self) -> Cards:
        return tuple(sorted(self.hand & self.layout.open))

    @property
    def shed(self) -> int:
        """What the cards played would have cost, had they stayed in the hand."""
        rules = self.view.rules
        return scoring.of(rules).price(rules, self.view.hand - self.hand)

    @cached_property
    def _changes(self) -> dict[Card, int]:
        if not self.laid:
            return {}
        suit = self.laid[0].suit
        before, after = waits(self.view.layout, suit), waits(self.layout, suit)
        in_order = sorted(after.keys() & before.keys(), key=lambda card: (after[card], card))
        return {card: after[card] - before[card] for card in in_order}


def waits(layout: Layout, suit: Suit) -> dict[Card, int]:
    """For each spot of a row that can still open, the fewest cards that must go down first."""
    fewest: dict[Card, int] = {}
    layouts, laid = {layout}, 0
    while layouts:
        steps = [(now, spot) for now in layouts for spot in now.row(suit).open - now.dead]
        for _, spot in steps:
            fewest.setdefault(spot, laid)
        layouts, laid = {now.with_cards([spot]) for now, spot in steps}, laid + 1
    return fewest
