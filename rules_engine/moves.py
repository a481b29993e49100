"""A move, and what the table sees come of it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from rules_engine.cards import JOKER, Card
from rules_engine.errors import N_, MalformedMove


class MoveKind(StrEnum):
    PLAY = "play"  # a card, the joker on a spot, or both (a bridge)
    PASS = "pass"
    COVER = "cover"
    GIVE = "give"
    STOP = "stop"  # no extra play


FACE_DOWN = (MoveKind.COVER, MoveKind.GIVE)


@dataclass(frozen=True, slots=True)
class Move:
    """In a `View`, a card that was covered or given is None unless that seat saw it."""

    card: Card | None = None
    joker_spot: Card | None = None
    kind: MoveKind = MoveKind.PLAY

    @staticmethod
    def cover(card: Card) -> Move:
        return Move(card, kind=MoveKind.COVER)

    @staticmethod
    def give(card: Card) -> Move:
        return Move(card, kind=MoveKind.GIVE)

    @staticmethod
    def parse(text: str) -> Move:
        """Read the exact notation: `S6`, `pass`, `JK:H8`, `JK:S10+SJ`, `cover:S4`, `stop`…"""
        if text in (MoveKind.PASS, MoveKind.STOP):
            return Move(kind=MoveKind(text))
        try:
            how, colon, rest = text.partition(":")
            if not colon:
                return Move(_suited(text))
            if how in FACE_DOWN:
                return Move(_suited(rest), kind=MoveKind(how))
            spot, plus, card = text.removeprefix("JK:").partition("+")
            return Move(_suited(card) if plus else None, _suited(spot))
        except (ValueError, AttributeError):
            raise MalformedMove(N_("%(text)s is not a move"), text=repr(text)) from None

    @property
    def is_play(self) -> bool:
        return self.kind is MoveKind.PLAY

    @property
    def is_pass(self) -> bool:
        return self.kind is MoveKind.PASS

    def __hash__(self) -> int:
        # Before Python 3.12 the hash of None differs by process, and so would a set's order.
        return hash((self.card or -1, self.joker_spot or -1, self.kind))

    def __str__(self) -> str:
        if not self.is_play:
            return f"{self.kind}:{self.card}" if self.card else str(self.kind)
        if self.joker_spot is None:
            return str(self.card)
        return f"JK:{self.joker_spot}" + (f"+{self.card}" if self.card else "")


PASS = Move(kind=MoveKind.PASS)
STOP = Move(kind=MoveKind.STOP)


def _suited(text: str) -> Card:
    card = Card.parse(text)
    if card == JOKER:
        raise ValueError("the joker has no spot")
    return card


@dataclass(frozen=True, slots=True)
class Turn:
    """One move and what came of it. It never says whether a pass was forced."""

    seat: int
    move: Move
    answered_by: int | None = None  # who gave up the joker's card and took the joker
    went_out: bool = False
    eliminated: bool = False
    revealed: tuple[Card, ...] = ()  # an eliminated hand, laid face up
    given_to: int | None = None
    is_extra: bool = False  # an extra play, or a stop

    @property
    def found_dead_spot(self) -> bool:
        return self.move.joker_spot is not None and self.answered_by is None

    @property
    def is_in_order(self) -> bool:
        """A gift and an extra play come between the turns that go round the table."""
        return self.given_to is None and not self.is_extra

    @property
    def cards_down(self) -> tuple[Card, ...]:
        """The cards that this turn added to the layout."""
        if not self.move.is_play or self.found_dead_spot:
            return self.revealed
        return tuple(filter(None, (self.move.joker_spot, self.move.card)))

    def as_seen_by(self, seat: int | None) -> Turn:
        if self.move.kind not in FACE_DOWN:
            return self
        saw_it = seat is not None and seat in (self.seat, self.given_to)
        return self if saw_it else replace(self, move=Move(kind=self.move.kind))
