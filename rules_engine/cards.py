"""The 52 cards and the joker."""

from __future__ import annotations

from enum import IntEnum

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ACE, SEVEN, KING = 1, 7, 13


class Suit(IntEnum):
    """The rows of the layout, top to bottom."""

    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    @property
    def letter(self) -> str:
        return "SHDC"[self]

    @property
    def symbol(self) -> str:
        return "♠♥♦♣"[self]


SUITS = tuple(Suit)


class Card(int):
    """A card, numbered in layout order (♠A is 0, ♣K is 51, the joker 52).

    A card also names its spot. `str(card)` is the notation.
    """

    __slots__ = ()

    @staticmethod
    def of(suit: int, rank: int) -> Card:
        return DECK[suit * 13 + rank - 1]

    @staticmethod
    def parse(text: str) -> Card:
        """Read the exact notation: `S7`, `HA`, `D10`, `JK`."""
        try:
            return _BY_NAME[text]
        except (KeyError, TypeError):
            raise ValueError(f"{text!r} is not a card") from None

    @property
    def suit(self) -> Suit:
        return SUITS[self // 13]

    @property
    def rank(self) -> int:
        return self % 13 + 1

    @property
    def rank_name(self) -> str:
        return RANKS[self % 13]

    @property
    def label(self) -> str:
        """As players write it: ♠7."""
        return "joker" if self == JOKER else self.suit.symbol + self.rank_name

    def step(self, by: int) -> Card:
        """The card `by` ranks along the row, going round from K to A."""
        return DECK[self - self % 13 + (self + by) % 13]

    def __bool__(self) -> bool:
        return True  # ♠A is numbered 0, but is a card like any other.

    def __str__(self) -> str:
        return _NAMES[self]

    __repr__ = __str__


DECK = tuple(Card(number) for number in range(52))
JOKER = Card(52)
SEVENS = tuple(Card.of(suit, SEVEN) for suit in SUITS)
ROWS = tuple(DECK[suit * 13 : suit * 13 + 13] for suit in SUITS)

_NAMES = (*(card.suit.letter + card.rank_name for card in DECK), "JK")
_BY_NAME = {str(card): card for card in (*DECK, JOKER)}
