"""Exact play, once two players are left and each knows the other's cards.

A position is its wings: for each side of a row, whose the waiting cards are, nearest first.
"""

from collections.abc import Iterator
from functools import lru_cache

from rules_engine.ai import wings
from rules_engine.game import Game
from rules_engine.moves import Move
from rules_engine.view import View

Wings = tuple[tuple[bool, ...], ...]  # True for a card of the player to move


def is_duel(view: View) -> bool:
    """Whether `winning_moves` can solve it."""
    rules = view.rules
    is_plain = (rules.ends, rules.joker, rules.eliminated_cards) == ("closed", "none", "face_up")
    is_plain = is_plain and rules.passes_in_a_row is None and not rules.last_pass_by_choice
    can_end = rules.passes is not None or not rules.hold_back
    has_every_row = all(view.layout.row(card.suit).run for card in view.layout.open)
    return is_plain and can_end and has_every_row and len(view.still_playing) == 2


def winning_moves(game: Game) -> tuple[Move, ...]:
    """Those after which the player to move finishes ahead, however the other plays."""
    return tuple(move for move in game.legal_moves() if _is_won(game.play(move), game.turn))


def best_defence(game: Game) -> Move:
    """A move that wins; or else the one that leaves the other the most ways to go wrong."""

    def stubbornness(move: Move) -> tuple[int, float, bool]:
        after = game.play(move)
        if after.is_over:
            return 2 if _is_won(after, game.turn) else -1, 0, False
        share = len(winning_moves(after)) / len(after.legal_moves())
        return share == 0, -share, not move.is_pass

    return max(game.legal_moves(), key=stubbornness)


def winning_line(game: Game) -> Iterator[tuple[View, tuple[Move, ...]]]:
    """Each turn of the player to move, who can win, with the moves that still do."""
    solver = game.turn
    while not game.is_over:
        if game.turn == solver:
            wins = winning_moves(game)
            yield game.view(solver), wins
        game = game.play(wins[0] if game.turn == solver else best_defence(game))


def _is_won(game: Game, seat: int) -> bool:
    if game.is_over:
        last = game.history[-1]  # who either went out or was eliminated
        return last.went_out == (last.seat == seat)
    view, hand = game.view(game.turn), game.hands[game.turn]
    (other,) = (n for n in view.still_playing if n != game.turn)
    sides = ([spot, *wings.behind(view.layout, spot)[0]] for spot in view.layout.open)
    position = tuple(sorted(tuple(card in hand for card in side) for side in sides))
    passes = view.seats[game.turn].passes_left, view.seats[other].passes_left
    return _mover_wins(position, *passes, view.rules.hold_back) == (game.turn == seat)


@lru_cache(200_000)
def _mover_wins(position: Wings, mine: int | None, theirs: int | None, hold_back: bool) -> bool:
    playable = [n for n, wing in enumerate(position) if wing[0]]
    if playable and sum(map(sum, position)) == 1:
        return True
    for n in playable:
        after = (*position[:n], position[n][1:], *position[n + 1 :])
        if not _mover_wins(_turned(after), theirs, mine, hold_back):
            return True
    if mine == 0 or (playable and not hold_back):
        return False
    return not _mover_wins(_turned(position), theirs, mine and mine - 1, hold_back)


def _turned(position: Wings) -> Wings:
    return tuple(sorted(tuple(not own for own in wing) for wing in position if wing))
