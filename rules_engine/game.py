"""A whole game, hidden cards and all. A move gives a new game."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from rules_engine import dealing, scoring
from rules_engine.cards import JOKER, SEVENS, Card
from rules_engine.dealing import Hands
from rules_engine.layout import Layout
from rules_engine.moves import PASS, Move, MoveKind, Turn
from rules_engine.objections import objection
from rules_engine.rules import Rules
from rules_engine.view import SeatState, View, next_after


@dataclass(frozen=True)
class Game:
    rules: Rules
    dealt: Hands
    hands: Hands
    layout: Layout
    seats: tuple[SeatState, ...]
    turn: int  # whoever must act; once the game is over, whoever moved last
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
        layout = Layout(rules.ends, laid, ace=rules.ace, six_then_eight=rules.six_then_eight)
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
        seats = self._with_losses()
        return sum(scoring.of(self.rules).items(seats, seats[seat]).values())

    def view(self, seat: int | None) -> View:
        """What `seat` may know; None gives a watcher's view."""
        if seat is not None and not 0 <= seat < self.players:
            raise ValueError(f"there is no seat {seat}")
        is_public = self.rules.stuck == "pass" or self.is_over
        return View(
            rules=self.rules,
            seat=seat,
            hand=frozenset() if seat is None else self.hands[seat],
            layout=self.layout,
            seats=self.seats,
            turn=self.turn,
            is_over=self.is_over,
            history=self.history if is_public else tuple(t.as_seen_by(seat) for t in self.history),
            opened=self.opened,
        )

    def legal_moves(self) -> tuple[Move, ...]:
        return self.view(self.turn).legal_moves()

    def play(self, move: Move | str) -> Game:
        if not isinstance(move, Move):
            move = Move.parse(move)
        view = self.view(self.turn)
        if move not in view.legal_moves():
            raise objection(view, move)
        match move.kind:
            case MoveKind.PLAY:
                return self._put_down(move, view.is_extra_play)
            case MoveKind.PASS:
                return self._pass()
            case MoveKind.COVER:
                return self._cover(move)
            case MoveKind.GIVE:
                return self._give(move, self.history[-1].seat)
            case MoveKind.STOP:
                return self._after(Turn(self.turn, move, is_extra=True), {})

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
            return self._after(Turn(self.turn, PASS), {}, me)

        shown = hand - {JOKER} if self.rules.eliminated_cards == "face_up" else frozenset()
        place = self.players - sum(seat.eliminated for seat in self.seats)
        without = replace(
            self,
            removed=self.removed | (hand - shown),
            given_up=(*self.given_up, (self.turn, hand)),
        )
        return without._after(
            Turn(self.turn, PASS, eliminated=True, revealed=tuple(sorted(shown))),
            {self.turn: frozenset()},
            replace(me, eliminated=True, place=place, eliminated_with=len(hand)),
        )

    def _put_down(self, move: Move, is_extra: bool) -> Game:
        me, spot = self.seats[self.turn], move.joker_spot
        if me.passes_in_a_row:
            me = replace(me, passes_in_a_row=0)
        if spot is not None and spot in self.removed:
            marked = replace(self, layout=self.layout.with_dead(spot))
            return marked._after(Turn(self.turn, move), {}, me)

        hands, holder = {self.turn: self.hands[self.turn] - {move.card}}, None
        if spot is not None:
            holder = next(seat for seat, hand in enumerate(self.hands) if spot in hand)
            hands[self.turn] -= {JOKER}
            hands[holder] = self.hands[holder] - {spot} | {JOKER}
        # Where cards are covered, an empty hand earns nothing.
        went_out = not hands[self.turn] and self.rules.stuck != "cover"
        return self._after(Turn(self.turn, move, holder, went_out, is_extra=is_extra), hands, me)

    def _cover(self, move: Move) -> Game:
        me, left = self.seats[self.turn], self.hands[self.turn] - {move.card}
        me = replace(me, covered=me.covered + 1)
        return self._after(Turn(self.turn, move), {self.turn: left}, me)

    def _give(self, move: Move, asker: int) -> Game:
        assert move.card is not None
        left = self.hands[self.turn] - {move.card}
        turn = Turn(self.turn, move, went_out=not left, given_to=asker)
        return self._after(turn, {self.turn: left, asker: self.hands[asker] | {move.card}})

    def _after(
        self, turn: Turn, changed: Mapping[int, frozenset[Card]], me: SeatState | None = None
    ) -> Game:
        """`changed` has the hands that the turn changed, and `me` the mover's new state."""
        hands, seats = list(self.hands), list(self.seats)
        seats[self.turn] = me or seats[self.turn]
        for seat, hand in changed.items():
            hands[seat], seats[seat] = hand, replace(seats[seat], cards=len(hand))
        if turn.went_out:
            place = sum(not seat.cards and not seat.eliminated for seat in seats)
            seats[self.turn] = replace(seats[self.turn], place=place)

        holding = [seat for seat, hand in enumerate(hands) if hand]
        if self.rules.stuck == "cover":
            is_over = not holding
        else:
            is_over = len(holding) <= 1 or (turn.went_out and self.rules.finish == "first_out")
        down, since, history = turn.cards_down, dict(self.opened), (*self.history, turn)
        layout = self.layout.with_cards(down) if down else self.layout
        game = Game(
            rules=self.rules,
            dealt=self.dealt,
            hands=tuple(hands),
            layout=layout,
            seats=tuple(seats),
            turn=self.turn if is_over else self._who_acts_after(turn, holding),
            opened=tuple((spot, since.get(spot, len(history))) for spot in sorted(layout.open)),
            history=history,
            removed=self.removed,
            is_over=is_over,
            first=self.first,
            given_up=self.given_up,
        )
        return replace(game, seats=_rank_the_rest(game._with_losses())) if is_over else game

    def _who_acts_after(self, turn: Turn, holding: list[int]) -> int:
        if turn.move.is_pass and self.rules.stuck == "take":
            return holding[holding.index(turn.seat) - 1]
        earns_another = self.rules.extra_play and any(map(self.layout.is_end, turn.cards_down))
        if earns_another and turn.seat in holding:
            return turn.seat
        return next_after(turn.seat if turn.given_to is None else turn.given_to, holding)

    def _with_losses(self) -> tuple[SeatState, ...]:
        unplayed, way = dict(enumerate(self.hands)) | dict(self.given_up), scoring.of(self.rules)
        return tuple(
            replace(seat, lost=way.loss(self.rules, seat, (*unplayed[n], *self.view(n).pile(n))))
            for n, seat in enumerate(self.seats)
        )


def _new_seat(rules: Rules, hand: frozenset[Card], laid: frozenset[Card]) -> SeatState:
    sevens = tuple(sorted(hand & laid))
    allowed = rules.passes
    if allowed is not None and rules.bonus_passes:
        allowed += len(sevens)
    return SeatState(cards=len(hand - laid), passes_allowed=allowed, sevens=sevens)


def _rank_the_rest(seats: tuple[SeatState, ...]) -> tuple[SeatState, ...]:
    """After those who went out come those who have no place yet, by least lost."""
    losses = [0 if seat.place else seat.lost for seat in seats if not seat.eliminated]
    return tuple(
        seat if seat.place else replace(seat, place=1 + sum(other < seat.lost for other in losses))
        for seat in seats
    )
