"""A whole game, hidden cards and all. A move gives a new game."""

from __future__ import annotations

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules_engine import dealing, scoring
from rules_engine.cards import JOKER, SEVENS, Card
from rules_engine.dealing import Hands
from rules_engine.errors import N_, IllegalMove
from rules_engine.layout import Layout
from rules_engine.moves import Move, Turn
from rules_engine.rules import Rules
from rules_engine.view import SeatState, View


@dataclass(frozen=True)
class Game:
    rules: Rules
    dealt: Hands
    hands: Hands
    layout: Layout
    seats: tuple[SeatState, ...]
    turn: int  # once the game is over, whoever moved last
    opened: tuple[tuple[Card, int], ...]
    history: tuple[Turn, ...] = ()
    removed: frozenset[Card] = frozenset()  # left the game with an eliminated player
    is_over: bool = False
    first: int = 0  # the seat with the first turn
    given_up: tuple[tuple[int, frozenset[Card]], ...] = ()  # each eliminated seat, and its hand

    @staticmethod
    def deal(
        rules: Rules, players: int = 4, rng: random.Random | None = None, first: int | None = None
    ) -> Game:
        """Shuffle and deal; without `rng`, from the operating system's randomness."""
        rng = rng or random.SystemRandom()
        first = dealing.first_seat(players, rng) if first is None else first
        return Game.from_hands(rules, dealing.deal(rules, players, rng, first), first % players)

    @staticmethod
    def from_hands(rules: Rules, hands: Iterable[Iterable[Card | str]], first: int = 0) -> Game:
        """Start from hands as dealt, 7s included. With `opener="any"`, seat `first` begins."""
        dealt = dealing.checked(rules, hands)
        laid = frozenset(SEVENS if rules.lay_sevens else ())
        layout = Layout(rules.ends, laid, ace=rules.ace)
        first = dealing.first_turn(rules, dealt, first)
        return Game(
            rules=rules,
            dealt=dealt,
            hands=tuple(hand - laid for hand in dealt),
            layout=layout,
            seats=tuple(_new_seat(rules, hand, laid) for hand in dealt),
            turn=first,
            first=first,
            opened=tuple((spot, 0) for spot in sorted(layout.open)),
        )

    @property
    def players(self) -> int:
        return len(self.seats)

    def as_dealt(self) -> Game:
        return Game.from_hands(self.rules, self.dealt, self.first)

    @property
    def dealt_as_text(self) -> list[list[str]]:
        """The deal as it is stored, and as `from_hands` reads it."""
        return [[str(card) for card in sorted(hand)] for hand in self.dealt]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(turn.move for turn in self.history)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, from 1. Empty until the game is over."""
        return tuple(seat.place for seat in self.seats if seat.place) if self.is_over else ()

    @property
    def points(self) -> tuple[int, ...]:
        return scoring.game_points(self.rules, self.seats) if self.is_over else ()

    def points_so_far(self, seat: int) -> int:
        """What a seat that has its place will score, though the game has not ended."""
        seats = _with_losses(self.rules, self.seats, self.hands, self.given_up)
        return sum(scoring.of(self.rules).items(seats, seats[seat]).values())

    def view(self, seat: int | None) -> View:
        """What `seat` may know; None gives a watcher's view."""
        if seat is not None and not 0 <= seat < self.players:
            raise ValueError(f"there is no seat {seat}")
        return View(
            rules=self.rules,
            seat=seat,
            hand=frozenset() if seat is None else self.hands[seat],
            layout=self.layout,
            seats=self.seats,
            turn=self.turn,
            is_over=self.is_over,
            history=self.history,
            opened=self.opened,
        )

    def legal_moves(self) -> tuple[Move, ...]:
        return self.view(self.turn).legal_moves()

    def play(self, move: Move | str) -> Game:
        if not isinstance(move, Move):
            move = Move.parse(move)
        view = self.view(self.turn)
        if move not in view.legal_moves():
            raise _objection(view, move)
        return self._pass() if move.is_pass else self._put_down(move)

    def play_all(self, moves: Iterable[Move | str]) -> Game:
        game = self
        for move in moves:
            game = game.play(move)
        return game

    def _pass(self) -> Game:
        me, hand = self.seats[self.turn], self.hands[self.turn]
        eliminated = me.pass_eliminates(self.rules)
        me = replace(me, passes_used=me.passes_used + 1, passes_in_a_row=me.passes_in_a_row + 1)
        if not eliminated:
            return self._after(Turn(self.turn, Move()), me, self.hands, self.layout, self.removed)

        shown = hand - {JOKER} if self.rules.eliminated_cards == "face_up" else frozenset()
        place = self.players - sum(seat.eliminated for seat in self.seats)
        return self._after(
            Turn(self.turn, Move(), eliminated=True, revealed=tuple(sorted(shown))),
            replace(me, cards=0, eliminated=True, place=place, eliminated_with=len(hand)),
            tuple(other - hand for other in self.hands),
            self.layout.with_cards(shown),
            self.removed | (hand - shown),
        )

    def _put_down(self, move: Move) -> Game:
        me, spot = self.seats[self.turn], move.joker_spot
        if spot is not None and spot in self.removed:
            me, layout = replace(me, passes_in_a_row=0), self.layout.with_dead(spot)
            return self._after(Turn(self.turn, move), me, self.hands, layout, self.removed)

        hands, holder = list(self.hands), None
        hands[self.turn] -= {move.card}
        if spot is not None:
            holder = next(seat for seat, hand in enumerate(hands) if spot in hand)
            hands[self.turn] -= {JOKER}
            hands[holder] = hands[holder] - {spot} | {JOKER}

        left = len(hands[self.turn])
        already_out = sum(not seat.cards and not seat.eliminated for seat in self.seats)
        me = replace(me, cards=left, passes_in_a_row=0, place=None if left else already_out + 1)
        turn = Turn(self.turn, move, answered_by=holder, went_out=not left)
        layout = self.layout.with_cards(turn.cards_down)
        return self._after(turn, me, tuple(hands), layout, self.removed)

    def _after(
        self, turn: Turn, me: SeatState, hands: Hands, layout: Layout, removed: frozenset[Card]
    ) -> Game:
        seats = (*self.seats[: self.turn], me, *self.seats[self.turn + 1 :])
        holding = [seat for seat, hand in enumerate(hands) if hand]
        is_over = len(holding) <= 1 or (turn.went_out and self.rules.finish == "first_out")
        following = next((seat for seat in holding if seat > self.turn), holding[0])
        history = (*self.history, turn)
        since = dict(self.opened)
        given_up = self.given_up
        if turn.eliminated:
            given_up += ((self.turn, self.hands[self.turn]),)
        if is_over:
            seats = _rank_the_rest(_with_losses(self.rules, seats, hands, given_up))
        return Game(
            rules=self.rules,
            dealt=self.dealt,
            hands=hands,
            layout=layout,
            seats=seats,
            turn=self.turn if is_over else following,
            opened=tuple((spot, since.get(spot, len(history))) for spot in sorted(layout.open)),
            history=history,
            removed=removed,
            is_over=is_over,
            first=self.first,
            given_up=given_up,
        )


def _new_seat(rules: Rules, hand: frozenset[Card], laid: frozenset[Card]) -> SeatState:
    sevens = tuple(sorted(hand & laid))
    allowed = rules.passes
    if allowed is not None and rules.bonus_passes:
        allowed += len(sevens)
    return SeatState(cards=len(hand - laid), passes_allowed=allowed, sevens=sevens)


def _with_losses(
    rules: Rules,
    seats: tuple[SeatState, ...],
    hands: Hands,
    given_up: Iterable[tuple[int, frozenset[Card]]],
) -> tuple[SeatState, ...]:
    unplayed, way = dict(enumerate(hands)) | dict(given_up), scoring.of(rules)
    return tuple(replace(s, lost=way.loss(rules, s, unplayed[n])) for n, s in enumerate(seats))


def _rank_the_rest(seats: tuple[SeatState, ...]) -> tuple[SeatState, ...]:
    """After those who finished come those who still hold cards, by least lost."""
    losses = [seat.lost if seat.cards else 0 for seat in seats if not seat.eliminated]
    return tuple(
        replace(seat, place=1 + sum(other < seat.lost for other in losses)) if seat.cards else seat
        for seat in seats
    )


def _objection(view: View, move: Move) -> IllegalMove:
    if view.is_over:
        return IllegalMove(N_("the game is over"))
    if move.is_pass and view.pass_bar:
        reason = IllegalMove(view.pass_bar.value)
        return IllegalMove(N_("passing is not allowed: %(reason)s"), reason=reason)
    if move.joker_spot is None and move.card is not None:
        if move.card in view.hand:
            return IllegalMove(N_("%(card)s is not playable"), card=move.card.label)
        return IllegalMove(
            N_("%(card)s is not playable: it is not in this player's hand"), card=move.card.label
        )
    if JOKER not in view.hand or move.joker_spot is None:
        return IllegalMove(N_("the joker is not in this player's hand"))
    spot = move.joker_spot.label
    if move.card is None:
        return IllegalMove(N_("the joker is not playable on %(spot)s"), spot=spot)
    return IllegalMove(
        N_("the joker is not playable on %(spot)s with %(card)s"), spot=spot, card=move.card.label
    )
