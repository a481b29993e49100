"""A move, and what the whole table sees come of it."""

from __future__ import annotations

from dataclasses import dataclass

from rules_engine.cards import JOKER, Card
from rules_engine.errors import N_, MalformedMove


@dataclass(frozen=True, slots=True)
class Move:
    """A card, the joker on a spot, both (a bridge), or neither (a pass)."""

    card: Card | None = None
    joker_spot: Card | None = None

    @staticmethod
    def parse(text: str) -> Move:
        """Read the exact notation: `S6`, `pass`, `JK:H8` or `JK:S10+SJ`."""
        if text == "pass":
            return PASS
        try:
            if not text.startswith("JK:"):
                return Move(_suited(text))
            spot, plus, card = text.removeprefix("JK:").partition("+")
            return Move(_suited(card) if plus else None, _suited(spot))
        except (ValueError, AttributeError):
            raise MalformedMove(N_("%(text)s is not a move"), text=repr(text)) from None

    @property
    def is_pass(self) -> bool:
        return self.card is None and self.joker_spot is None

    def __str__(self) -> str:
        if self.joker_spot is None:
            return str(self.card or "pass")
        return f"JK:{self.joker_spot}" + (f"+{self.card}" if self.card else "")


PASS = Move()


def _suited(text: str) -> Card:
    card = Card.parse(text)
    if card == JOKER:
        raise ValueError("the joker has no spot")
    return card


@dataclass(frozen=True, slots=True)
class Turn:
    """One turn as everyone saw it. It never says whether a pass was forced."""

    seat: int
    move: Move
    answered_by: int | None = None  # who gave up the joker's card and took the joker
    went_out: bool = False
    eliminated: bool = False
    revealed: tuple[Card, ...] = ()  # an eliminated hand, laid face up

    @property
    def found_dead_spot(self) -> bool:
        return self.move.joker_spot is not None and self.answered_by is None

    @property
    def cards_down(self) -> tuple[Card, ...]:
        """The cards that this turn added to the layout."""
        if self.found_dead_spot:
            return ()
        return (*filter(None, (self.move.joker_spot, self.move.card)), *self.revealed)
