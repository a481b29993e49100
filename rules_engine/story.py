"""What decided a finished game for one seat, now that every hand is open."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from rules_engine.cards import Card
from rules_engine.game import Game
from rules_engine.layout import Layout

ROUNDS_WORTH_TELLING = 2


class Block(NamedTuple):
    """`holder` could have played `card` on `rounds` turns, and kept it from `blocked`."""

    holder: int
    card: Card
    rounds: int
    blocked: int
    waiting: tuple[Card, ...]  # behind it on every one of those turns, nearest first


class PassesRanOut(NamedTuple):
    forced: int
    chosen: int


class Race(NamedTuple):
    """When `first` finished, `second` still had `cards`."""

    first: int
    second: int
    cards: int


class Outlasted(NamedTuple):
    """Everyone else was eliminated."""


Story = Block | PassesRanOut | Race | Outlasted


def stories(game: Game) -> tuple[Story, ...]:
    """By seat."""
    if not game.is_over:
        raise ValueError("the game is not over")
    positions = list(accumulate(game.moves, Game.play, initial=game.as_dealt()))
    blocks = list(_blocks(positions))
    return tuple(_story(positions, blocks, seat) for seat in range(game.players))


def _story(positions: Sequence[Game], blocks: list[Block], seat: int) -> Story:
    game = positions[-1]
    me = game.seats[seat]
    # Where each seat stood as it made its last move, if that finished or eliminated it.
    left_at = {
        turn.seat: before
        for turn, before in zip(game.history, positions, strict=False)
        if turn.went_out or turn.eliminated
    }

    if me.eliminated:
        passes = _passes(positions, seat)
        against = [block for block in blocks if block.blocked == seat]
        block = _longest(against, left_at[seat].hands[seat])
        return block if block and passes.forced > passes.chosen else passes

    if me.place == 1:
        if me.cards:
            return Outlasted()
        # The rivals' cards that were stuck when they were eliminated, or when this seat finished.
        stuck = frozenset().union(
            *(
                (left_at[rival] if state.eliminated else left_at[seat]).hands[rival]
                for rival, state in enumerate(game.seats)
            )
        )
        return _longest([b for b in blocks if b.holder == seat], stuck) or _race(positions, seat)

    ahead = [
        n for n in left_at if not game.seats[n].eliminated and game.places[n] < game.places[seat]
    ]
    race = _race(positions, ahead[-1], seat)
    still_held = positions[len(left_at[race.first].history) + 1].hands[seat]
    return _longest([block for block in blocks if block.blocked == seat], still_held) or race


def _race(positions: Sequence[Game], first: int, second: int | None = None) -> Race:
    """Without `second`, against whoever was closest."""
    hands = next(game.hands for game in positions if not game.hands[first])
    if second is None:
        second = min((n for n, hand in enumerate(hands) if hand), key=lambda n: len(hands[n]))
    return Race(first, second, len(hands[second]))


def _passes(positions: Sequence[Game], seat: int) -> PassesRanOut:
    could_play = [
        bool(before.view(seat).plays)
        for turn, before in zip(positions[-1].history, positions, strict=False)
        if turn.seat == seat and turn.move.is_pass
    ]
    return PassesRanOut(could_play.count(False), could_play.count(True))


def _longest(blocks: list[Block], stuck: frozenset[Card]) -> Block | None:
    """A block decided something only if a card behind it was still `stuck` at the end."""
    telling = (block for block in blocks if stuck.intersection(block.waiting))
    return max(telling, key=lambda block: (block.rounds, len(block.waiting)), default=None)


def _blocks(positions: Sequence[Game]) -> Iterator[Block]:
    found: dict[tuple[Card, int], Block] = {}
    for turn, before in zip(positions[-1].history, positions, strict=False):
        view = before.view(turn.seat)
        for card in (move.card for move in view.plays if move.card and not move.joker_spot):
            if card == turn.move.card:
                continue
            behind = _behind(before.layout, card)
            for seat, hand in enumerate(before.hands):
                if hand and seat != turn.seat:
                    so_far = found.get((card, seat), Block(turn.seat, card, 0, seat, behind))
                    waiting = tuple(c for c in so_far.waiting if c in hand and c in behind)
                    found[card, seat] = so_far._replace(rounds=so_far.rounds + 1, waiting=waiting)
    return (b for b in found.values() if b.waiting and b.rounds >= ROUNDS_WORTH_TELLING)


def _behind(layout: Layout, spot: Card) -> tuple[Card, ...]:
    """The spots from an open one to the end of its row, leaving out any that is open too."""
    run, cards = layout.row(spot.suit).run, []
    for way in (-1, 1):
        card, end = spot, layout.end(spot.suit, way)
        while card != end and (card := card.step(way)) not in run:
            cards.append(card)
    return tuple(card for card in cards if card not in layout.open)
