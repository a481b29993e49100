"""Finished games to upload and replay."""

import random

from rules_engine import Game, Record, Rules, record
from rules_engine.ai import choose_move


def finished(preset="standard", players=4, seed=1):
    """Played by Normal, which sometimes passes by choice."""
    rng = random.Random(seed)
    game = Game.deal(Rules.preset(preset), players, rng)
    while not game.is_over:
        game = game.play(choose_move(game.view(game.turn), "normal", rng))
    return game


def endless_passing():
    """About as long as a game can be: everyone passes whenever the rules allow it."""
    game = Game.deal(Rules(passes=None, lay_sevens=False, joker="force"), 6, random.Random(3))
    while not game.is_over:
        moves = game.legal_moves()
        game = game.play(moves[-1] if moves[-1].is_pass else moves[0])
    return game


def positions(game):
    found = [game.as_dealt()]
    for move in game.moves:
        found.append(found[-1].play(move))
    return found


def written(game, names=None):
    return record.write(Record(game, names))


def cards(held):
    return [str(card) for card in sorted(held)]
