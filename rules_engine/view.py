"""What one seat knows. Legal moves are worked out here, so they cannot leak a secret."""

from bisect import bisect_left
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from rules_engine.cards import JOKER, Card
from rules_engine.drawing import draw
from rules_engine.errors import N_
from rules_engine.layout import Layout
from rules_engine.moves import PASS, STOP, Move, MoveKind, Turn
from rules_engine.rules import Rules

HELD_FROM = 2  # rounds before an open spot shows its Held chip


class PassBar(Enum):
    """Why a player may not pass."""

    OPENING = N_("the opening 7 must be played")
    NO_HOLDING_BACK = N_("these rules make you play when you can")
    LAST_PASS = N_("a pass would eliminate you, and you can play")
    STAND_OFF = N_("everyone has passed, so whoever can play must")


@dataclass(frozen=True, slots=True)
class SeatState:
    """What everyone knows about a seat."""

    cards: int
    passes_allowed: int | None
    sevens: tuple[Card, ...] = ()  # laid out at the start
    passes_used: int = 0
    passes_in_a_row: int = 0
    eliminated: bool = False
    place: int | None = None  # set as soon as it is certain
    eliminated_with: int = 0  # cards
    lost: int = 0  # to the way of scoring; known only once the game is over
    covered: int = 0  # cards

    @property
    def passes_left(self) -> int | None:
        if self.passes_allowed is None:
            return None
        return max(0, self.passes_allowed - self.passes_used)

    def pass_eliminates(self, rules: Rules) -> bool:
        return self.passes_left == 0 or self.passes_in_a_row + 1 == rules.passes_in_a_row


@dataclass(frozen=True)
class View:
    """A game as `seat` sees it. A watcher's `seat` is None and their hand is empty."""

    rules: Rules
    seat: int | None
    hand: frozenset[Card]
    layout: Layout
    seats: tuple[SeatState, ...]
    turn: int  # whoever must act; once the game is over, whoever moved last
    is_over: bool
    history: tuple[Turn, ...]  # until the end, without the covered and given cards it did not see
    opened: tuple[tuple[Card, int], ...]  # each open spot, and how many turns came before it

    def __str__(self) -> str:
        return draw(self)

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def my_turn(self) -> bool:
        return self.seat == self.turn and not self.is_over

    @property
    def still_playing(self) -> list[int]:
        return [seat for seat, state in enumerate(self.seats) if state.cards]

    @property
    def asker(self) -> int | None:
        """Who has just passed, and waits for `turn` to give them a card."""
        is_asking = self.rules.stuck == "take" and self.history and self.history[-1].move.is_pass
        return self.history[-1].seat if is_asking else None

    @property
    def is_extra_play(self) -> bool:
        """Whether `turn` has just ended a row, and so moves again."""
        if self.is_over or not (self.rules.extra_play and self.history):
            return False
        last = self.history[-1]
        return last.seat == self.turn and any(map(self.layout.is_end, last.cards_down))

    def pile(self, seat: int | None) -> tuple[Card, ...]:
        """What `seat` has covered, in order. Another's pile is empty until the game is over."""
        moves = (turn.move for turn in self.history if turn.seat == seat)
        return tuple(move.card for move in moves if move.kind is MoveKind.COVER and move.card)

    @cached_property
    def killed(self) -> frozenset[Card]:
        """The spots that this seat knows will never be filled, because of its own pile."""
        pile = self.pile(self.seat)
        return frozenset(pile).union(*map(self.layout.beyond, pile))

    def lost_with(self, card: Card) -> tuple[Card, ...]:
        """What covering `card` would lose that is not lost already: it, and own cards behind it."""
        cards = (card, *self.layout.beyond(card))
        return tuple(each for each in cards if each in self.hand and each not in self.killed)

    @cached_property
    def plays(self) -> tuple[Move, ...]:
        """This seat's legal moves onto the layout; none when it is not their turn."""
        if not self.my_turn or self.asker is not None:
            return ()
        if self._must_open:
            return (Move(self.rules.opening_card),)
        return (*map(Move, sorted(self.hand & self.layout.open)), *self._joker_moves())

    @property
    def pass_bar(self) -> PassBar | None:
        """What forbids this seat to pass on its turn, if anything does."""
        if not self.plays:
            return None
        if self._must_open:
            return PassBar.OPENING
        if not self.rules.hold_back:
            return PassBar.NO_HOLDING_BACK
        if self.pass_eliminates and not self.rules.last_pass_by_choice:
            return PassBar.LAST_PASS
        return PassBar.STAND_OFF if self.stand_off else None

    @property
    def pass_eliminates(self) -> bool:
        return self.seat is not None and self.seats[self.seat].pass_eliminates(self.rules)

    @property
    def can_pass_safely(self) -> bool:
        return self.pass_bar is None and not self.pass_eliminates

    @property
    def cards_left_unseen(self) -> bool:
        """Whether an eliminated hand has left the game face down."""
        return self.rules.eliminated_cards == "face_down" and any(s.eliminated for s in self.seats)

    @property
    def stand_off(self) -> bool:
        if self.rules.passes is not None or self.rules.passes_in_a_row is not None:
            return False
        needed = len(self.still_playing)
        recent = self.history[-needed:]
        return len(recent) == needed and all(turn.move.is_pass for turn in recent)

    def legal_moves(self) -> tuple[Move, ...]:
        if not self.my_turn:
            return ()
        if self.asker is not None:
            return tuple(map(Move.give, sorted(self.hand - self.layout.open or self.hand)))
        if self.is_extra_play:
            return (*self.plays, STOP)
        if self.rules.stuck == "cover":
            return self.plays or tuple(map(Move.cover, sorted(self.hand)))
        return self.plays if self.pass_bar else (*self.plays, PASS)

    @cached_property
    def held(self) -> dict[Card, int]:
        """The rounds on each Held chip."""
        if self.is_over:
            return {}
        # Those still playing take turns in order, so whoever is next has had the fewest.
        seat = self.turn
        if self.asker is not None or self.is_extra_play:
            seat = next_after(seat if self.asker is None else self.asker, self.still_playing)
        mine = [n for n, turn in enumerate(self.history) if turn.seat == seat and turn.is_in_order]
        rounds = {spot: len(mine) - bisect_left(mine, since) for spot, since in self.opened}
        return {spot: count for spot, count in rounds.items() if count >= HELD_FROM}

    @property
    def joker_holder(self) -> int | None:
        """Who has the joker, when this seat can know."""
        if JOKER in self.hand:
            return self.seat
        for turn in reversed(self.history):
            if turn.move.joker_spot is not None:
                holder = turn.seat if turn.answered_by is None else turn.answered_by
                return holder if self.seats[holder].cards else None
        return None

    @property
    def _must_open(self) -> bool:
        return not self.history and not self.rules.lay_sevens and self.rules.opener != "any"

    def _joker_moves(self) -> list[Move]:
        if JOKER not in self.hand:
            return []
        bridge = self.rules.joker == "bridge"
        if len(self.hand) <= (2 if bridge else 1) and not self.rules.joker_last:
            return []
        spots = sorted(self.layout.open - self.hand)
        if not bridge:
            return [Move(joker_spot=spot) for spot in spots]
        return [
            Move(card, spot)
            for spot in spots
            for card in self.layout.neighbours(spot)
            if card in self.hand and card in self.layout.with_cards([spot]).open
        ]


def next_after(seat: int, holding: list[int]) -> int:
    return next((other for other in holding if other > seat), holding[0])
