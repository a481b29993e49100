"""Each character's tell as a check on one turn: whether it held, or None if it says nothing."""

from collections import defaultdict

from rules_engine import Game
from rules_engine.ai import choose_move, thumb, wings
from rules_engine.ranks import RANKS


def cards(view):
    return [move.card for move in view.plays if move.joker_spot is None]


def feeds(view, card):
    return any(view.hand.intersection(wing) for wing in wings.behind(view.layout, card))


def may_hold_back(view):
    return bool(view.plays) and view.pass_bar is None


def chosen(view, move, quality):
    """Whether the card played has a quality that only some of the playable cards have."""
    if move.joker_spot is None and len({quality(card) for card in cards(view)}) == 2:
        return not move.is_pass and quality(move.card)
    return None


def monkey(view, move):
    is_early = len(view.history) < 2 * view.players
    return move.is_pass if is_early and may_hold_back(view) else None


def frog(view, move):
    return chosen(view, move, lambda card: not feeds(view, card))


def rabbit(view, move):
    return not view.plays if move.is_pass else None


def bear(view, move):
    furthest = max((abs(card.rank - 7) for card in cards(view)), default=0)
    return chosen(view, move, lambda card: abs(card.rank - 7) == furthest)


def tanuki(view, move):
    return chosen(view, move, lambda card: feeds(view, card))


def fox(view, move):
    return chosen(view, move, lambda card: card.rank not in (6, 8))


def turtle(view, move):
    only_helps = cards(view) and not any(feeds(view, card) for card in cards(view))
    applies = only_helps and may_hold_back(view) and len(view.hand) > 1 and not move.joker_spot
    return move.is_pass if applies else None


# Each check, and the least share of turns on which it must hold.
TELLS = {
    "monkey": (monkey, 1),
    "frog": (frog, 1),
    "rabbit": (rabbit, 1),
    "bear": (bear, 1),
    "tanuki": (tanuki, 1),
    "panda": (rabbit, 2 / 3),
    "fox": (fox, 1),
    "turtle": (turtle, 1),
}


def play(rank, player, rng):
    """A game at a rank's table, with `player` in seat 0, and the other seats' turns."""
    names, turns = (player, *rank.rivals), []
    game = Game.deal(rank.rules, rank.players, rng)
    while not game.is_over:
        view, name = game.view(game.turn), names[game.turn]
        if name == "thumb":
            move = rng.choice(thumb.choices(view))
        elif name == "random":
            move = rng.choice(view.legal_moves())
        else:
            move = choose_move(view, name, rng)
        if game.turn:
            turns.append((name, view, move))
        game = game.play(move)
    return game, turns


def measure(games, rng):
    """By character, whether its tell held at each turn, over `games` at every rank's table."""
    held = defaultdict(list)
    for rank in RANKS * games:
        for name, view, move in play(rank, "normal", rng)[1]:
            if (result := TELLS[name][0](view, move)) is not None:
                held[name].append(result)
    return held
