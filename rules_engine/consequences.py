"""What happens after a better move and not after a worse one, from what the seat knew.

Both are played out to the end on the same guessed deals. The largest of many differences flatters
itself, so one set of deals chooses the consequence and another gives its chances.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple

from rules_engine.ai import analysis, wings
from rules_engine.cards import Card
from rules_engine.contrast import Contrast, Fact, Theme
from rules_engine.effects import Effects
from rules_engine.moves import PASS, Move
from rules_engine.view import View

if TYPE_CHECKING:
    from rules_engine.ai.futures import Deals, Endings

LEAST_GAP = 0.1  # between the two chances
HEAD_START = 0.05  # for what happens to a rival, which says more than the order of finishing does
USUALLY = 0.6  # of a rival's eliminations must lay out a card, for that to be said
MOST_CARDS = 2
_OF_BLOCKING = Fact.GIFT, Fact.BIGGER_GIFT, Fact.OPENS_A_SPOT, Fact.STARTS_A_ROW, Fact.SUBTLE


class Kind(Enum):
    RUNS_OUT = "runs-out"  # the rival has no pass left and is eliminated
    RELEASES = "releases"  # the rival has to put down `cards`, while you are still playing
    AHEAD = "ahead"  # you finish ahead of the rival
    ELIMINATED = "eliminated"  # you are; the only kind that is likelier after the worse move


class Consequence(NamedTuple):
    kind: Kind
    rival: int | None = None
    cards: tuple[Card, ...] = ()  # that you need; for RUNS_OUT, those that it usually lays out
    after_better: float = 0.0  # the chance of it
    after_worse: float = 0.0
    moves: tuple[Move, Move] = (PASS, PASS)  # the better and the worse
    waits_behind: bool = False  # both cards block, and the rival is likelier behind the worse

    @property
    def gap(self) -> float:
        """In favour of the better move."""
        gap = self.after_better - self.after_worse
        return -gap if self.kind is Kind.ELIMINATED else gap

    def is_worth_telling(self, view: View) -> bool:
        """Seven times in ten against six would change nobody's play."""
        is_large = abs(in_ten(self.after_better) - in_ten(self.after_worse)) >= 2
        return is_large and self.can_be_followed(view, self.moves[1])

    def can_be_followed(self, view: View, worse: Move) -> bool:
        """Nobody can see how keeping a card would draw out one that lies behind it."""
        return self.kind is not Kind.RELEASES or self.cards[0] not in Effects(view, worse).behind

    def happens(self, endings: Endings) -> Deals:
        me = endings.view.turn
        if self.rival is None:
            return endings.eliminated(me)
        if self.kind is Kind.RELEASES:
            return endings.released(self.rival, self.cards[0])
        if self.kind is Kind.AHEAD:
            return endings.ahead(me, self.rival)
        return endings.eliminated(self.rival)

    def tells(self, better: Endings, worse: Endings) -> Deals:
        """Where it goes well after the better move alone."""
        good, bad = self.happens(better), self.happens(worse)
        return bad & ~good if self.kind is Kind.ELIMINATED else good & ~bad

    def measured(self, better: Endings, worse: Endings) -> Consequence:
        good, bad = (round(float(self.happens(each).mean()), 3) for each in (better, worse))
        return self._replace(after_better=good, after_worse=bad)

    def as_list(self) -> list[Any]:
        cards, moves = list(map(str, self.cards)), list(map(str, self.moves))
        chances = self.after_better, self.after_worse
        return [self.kind.value, self.rival, cards, *chances, moves, self.waits_behind]

    @staticmethod
    def from_list(stored: Sequence[Any]) -> Consequence:
        kind, rival, cards, good, bad, (better, worse), waits_behind = stored
        moves = Move.parse(better), Move.parse(worse)
        cards = tuple(map(Card.parse, cards))
        return Consequence(Kind(kind), rival, cards, good, bad, moves, waits_behind)


def in_ten(chance: float) -> int:
    return int(10 * chance + 0.5)


def consequence(view: View, better: Move, worse: Move, seed: int = 0) -> Consequence | None:
    """The one that differs most. None if none differs by one time in ten."""
    futures = analysis.futures(view, (better, worse), analysis.rng_for(view, f"futures {seed}"))
    good, bad = futures.rehearse()
    plain = (each for each in _candidates(view) if each.can_be_followed(view, worse))
    measured = (each.measured(good, bad) for each in plain)
    telling = [each for each in measured if each.gap >= LEAST_GAP and _pays(each, good, bad)]
    if not telling:
        return None
    chosen = max(telling, key=lambda each: each.gap + HEAD_START * is_a_rivals_trouble(each))
    good, bad = futures.afresh()
    found = _with_cards_laid_out(chosen, good).measured(good, bad)._replace(moves=(better, worse))
    return _with_blocks_compared(found, good) if found.gap >= LEAST_GAP else None


def is_a_rivals_trouble(found: Consequence) -> bool:
    return found.kind in (Kind.RUNS_OUT, Kind.RELEASES)


def keeps_a_block(view: View, better: Move, worse: Move) -> bool:
    """Whether the worse move plays a card that holds others up, and the better one keeps it."""
    is_kept = worse.card is not None and worse.card != better.card and worse.joker_spot is None
    return is_kept and bool(Effects(view, worse).others_behind)


def with_its_theme(view: View, fact: Contrast, found: Consequence | None) -> Contrast:
    """A squeeze is a block that wears a rival down, or makes one give up a card."""
    if found is None or found.rival is None or not is_a_rivals_trouble(found):
        return fact
    # Against a rival with no passes left, the lesson is to look at the dots.
    is_spent = found.kind is Kind.RUNS_OUT and view.seats[found.rival].pass_eliminates(view.rules)
    if fact.fact in _OF_BLOCKING and keeps_a_block(view, *found.moves) and not is_spent:
        return fact._replace(theme=Theme.SQUEEZE)
    return fact


def needed(view: View) -> list[Card]:
    """The others' cards that stand before one of this hand's, nearest first."""
    depths: dict[Card, int] = {}
    for spot in sorted(view.layout.open):
        for wing in wings.behind(view.layout, spot):
            road = [spot, *wing]
            last = max((n for n, card in enumerate(road) if card in view.hand), default=0)
            for depth, card in enumerate(c for c in road[:last] if c not in view.hand):
                depths[card] = min(depth, depths.get(card, depth))
    return sorted(depths, key=depths.__getitem__)


def _candidates(view: View) -> Iterator[Consequence]:
    yield Consequence(Kind.ELIMINATED)
    cards = needed(view)
    for rival in view.still_playing:
        if rival != view.turn:
            yield Consequence(Kind.RUNS_OUT, rival)
            yield from (Consequence(Kind.RELEASES, rival, (card,)) for card in cards)
            yield Consequence(Kind.AHEAD, rival)


def _pays(found: Consequence, better: Endings, worse: Endings) -> bool:
    """A side effect is no reason: the better move must gain at least as much where it happens."""
    gains = better.payoffs - worse.payoffs
    return bool(gains[found.tells(better, worse)].mean() >= max(gains.mean(), LEAST_GAP))


def _with_cards_laid_out(found: Consequence, better: Endings) -> Consequence:
    if found.kind is not Kind.RUNS_OUT or found.rival is None:
        return found
    out = found.happens(better)
    cards = [
        card
        for card in needed(better.view)
        if (better.released(found.rival, card) & out).sum() > USUALLY * out.sum()
    ]
    return found._replace(cards=tuple(cards[:MOST_CARDS]))


def _with_blocks_compared(found: Consequence, deals: Endings) -> Consequence:
    opened, kept = (Effects(deals.view, move).others_behind for move in found.moves)
    if found.rival is None or not (opened and kept):
        return found
    lead = deals.holds_any(found.rival, kept).mean() - deals.holds_any(found.rival, opened).mean()
    return found._replace(waits_behind=bool(lead >= LEAST_GAP))
