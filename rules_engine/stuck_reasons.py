"""What speaks for and against a move where a stuck player covers a card or is given one.

The search gives numbers, not motives. So a reason is a respect in which moves differ, and holds
against a worse move only if every better one beats it there.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from rules_engine.cards import Card
from rules_engine.moves import Move, MoveKind
from rules_engine.view import View

MANY_PIPS = 3  # a smaller difference is named only if there is no other


class Respect(Enum):
    COST = auto()  # a cover loses `cards` of this hand, worth `number` pips
    SHUTS_OUT = auto()  # and the others' `cards`, worth `number` pips
    WAIT = auto()  # a card to cover or give waits for the others' `cards`
    STRANDS = auto()  # `cards` of this hand lie behind a gift
    SHEDS_PIPS = auto()  # `number` of them
    FINISH = auto()
    FREE_PLAY = auto()  # an extra play is made
    OWN_CARDS = auto()  # a play opens the way to `cards` of this hand
    OTHERS_CARDS = auto()  # and to `cards` of the others
    ANOTHER_PLAY = auto()  # it earns one
    READY = auto()  # `cards` are playable after it


class Measure(NamedTuple):
    respect: Respect
    merit: float  # the more, the better
    cards: tuple[Card, ...] = ()
    number: int = 0
    least: float = 1  # the difference in merit that is worth a mention


class Difference(NamedTuple):
    worse: Measure
    better: Measure


def difference(view: View, worse: Move, better: Sequence[Move]) -> Difference | None:
    """The most telling, with the first of `better`. None if no respect sets them apart."""
    for bad, *good in zip(*(measures(view, move) for move in (worse, *better)), strict=True):
        if all(each.merit - bad.merit >= bad.least for each in good):
            return Difference(bad, good[0])
    return None


def merit(view: View, move: Move) -> Measure | None:
    """A respect in which no move beats this one and some fall short, or else only the latter."""
    others = (measures(view, other) for other in view.legal_moves())
    found = [
        (any(each.merit > own.merit for each in rest), own)
        for own, *rest in zip(measures(view, move), *others, strict=True)
        if any(own.merit - each.merit >= own.least for each in rest)
    ]
    return min(found, key=lambda each: each[0])[1] if found else None


def measures(view: View, move: Move) -> Iterator[Measure]:
    """Most telling first. The moves of one turn all have the same respects."""
    behind = view.layout.beyond(move.card) if move.card else ()
    own = tuple(card for card in behind if card in view.hand and card not in view.killed)
    others = tuple(card for card in behind if card not in view.hand and card not in view.killed)
    if move.card and move.kind is MoveKind.COVER:
        lost, shut = view.lost_with(move.card), _pips(view, others)
        cost = Measure(Respect.COST, -_pips(view, lost), lost, _pips(view, lost))
        yield cost._replace(least=MANY_PIPS)
        yield Measure(Respect.SHUTS_OUT, shut, others, shut, MANY_PIPS)
        yield cost
        yield _wait(view, move.card)
    elif move.card and move.kind is MoveKind.GIVE:
        yield _wait(view, move.card)
        yield Measure(Respect.STRANDS, not own, own)
        yield from _shedding(view, move)
    else:
        yield from _of_a_play(view, move, own, others)


def _of_a_play(
    view: View, move: Move, own: tuple[Card, ...], others: tuple[Card, ...]
) -> Iterator[Measure]:
    laid = [move.card] if move.card else []
    left = view.hand.difference(laid)
    ready = tuple(view.rules.in_order(left & view.layout.with_cards(laid).open))
    yield Measure(Respect.FINISH, not left)
    yield Measure(Respect.OWN_CARDS, bool(own), own)
    yield Measure(Respect.OTHERS_CARDS, -len(others), others, least=2)
    yield Measure(Respect.FREE_PLAY, len(laid))
    if view.rules.extra_play:
        yield Measure(Respect.ANOTHER_PLAY, any(map(view.layout.is_end, laid)))
    if view.rules.stuck == "cover":
        yield Measure(Respect.OWN_CARDS, _pips(view, own), own, least=MANY_PIPS)
    yield Measure(Respect.OWN_CARDS, len(own), own)
    yield Measure(Respect.OTHERS_CARDS, -len(others), others)
    yield Measure(Respect.READY, bool(ready), ready)
    yield from _shedding(view, move)


def _wait(view: View, card: Card) -> Measure:
    """A card that is lost already waits for nothing. Its merit is NaN, which compares with none."""
    unplayed = set(view.layout.spots(card.suit)) - view.layout.down - view.hand
    ahead = tuple(view.rules.in_order(c for c in unplayed if card in view.layout.beyond(c)))
    return Measure(Respect.WAIT, float("nan") if card in view.killed else len(ahead), ahead)


def _shedding(view: View, move: Move) -> Iterator[Measure]:
    if view.rules.scoring == "pips":
        pips = view.rules.rank(move.card) if move.card else 0
        yield Measure(Respect.SHEDS_PIPS, pips, number=pips, least=MANY_PIPS)


def _pips(view: View, cards: Sequence[Card]) -> int:
    return sum(map(view.rules.rank, cards))
