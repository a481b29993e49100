"""Sets of cards as bits, sixteen to a row, each card at its rank. One card is one bit."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from rules_engine import scoring
from rules_engine.cards import DECK, Card
from rules_engine.rules import Rules

_EACH_ROW = 0x0001_0001_0001_0001
FIVES, SIXES, SEVENS, EIGHTS = (_EACH_ROW << rank for rank in (5, 6, 7, 8))
LOW, HIGH = 0x007E * _EACH_ROW, 0x7F00 * _EACH_ROW
# The ranks that have each binary digit set.
_ONES, _TWOS, _FOURS = 0x2AAA * _EACH_ROW, 0x4CCC * _EACH_ROW, 0x70F0 * _EACH_ROW


class Terms(NamedTuple):
    """The rules, in a form that can be compiled."""

    deck: int
    covers: bool
    six_then_eight: bool
    extra_play: bool
    first_out: bool
    by_place: bool
    by_pips: bool
    pass_price: int

    @staticmethod
    def of(rules: Rules) -> Terms:
        way = scoring.of(rules)
        return Terms(
            deck=mask_of(rules, DECK),
            covers=rules.stuck == "cover",
            six_then_eight=rules.six_then_eight,
            extra_play=rules.extra_play,
            first_out=rules.finish == "first_out",
            by_place=way.is_by_place,
            by_pips=isinstance(way, scoring.Pips),
            pass_price=way.pass_price,
        )


def mask_of(rules: Rules, cards: Iterable[Card | None]) -> int:
    return sum(1 << 16 * card.suit + rules.rank(card) for card in cards if card)


def count(mask: int) -> int:
    return mask.bit_count()


def highest(mask: int) -> int:
    return mask.bit_length() - 1


def pips(mask: int) -> int:
    return (
        count(mask & _ONES)
        + 2 * count(mask & _TWOS)
        + 4 * count(mask & _FOURS)
        + 8 * count(mask & HIGH)
    )


def open_spots(terms: Terms, down: int) -> int:
    spots = SEVENS | down >> 1 & LOW | down << 1 & HIGH
    if terms.six_then_eight:
        spots &= ~(EIGHTS & ~(down << 2) | FIVES & ~(down >> 3))
    return spots & terms.deck & ~down


def ends(terms: Terms) -> int:
    return terms.deck & ~(terms.deck << 1 & terms.deck >> 1)


def either_side(terms: Terms, card: int) -> tuple[int, int]:
    """The spots that must be filled before this one, and those that must wait for it."""
    row = terms.deck & 0x7FFF << (highest(card) & 48) & ~card
    below, above = row & card - 1, row & -card
    if card & SEVENS:
        return 0, row
    ahead, behind = (above & ~HIGH, below) if card & LOW else (below & ~LOW, above)
    if terms.six_then_eight and card & (SIXES | EIGHTS):
        return row & (SEVENS | SIXES), row & ~(SEVENS | SIXES)
    return ahead | (row & (SIXES | EIGHTS) if terms.six_then_eight else 0), behind


def killed_by(pile: int) -> int:
    low, high = pile & LOW, pile & HIGH
    for step in (1, 2, 4):
        low, high = low | low >> step & LOW, high | high << step & HIGH
    return low | high
