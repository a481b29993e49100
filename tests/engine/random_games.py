"""Badly played games under random rules, and what Hard makes of them."""

import random
from dataclasses import replace

from rules_engine import Game, Rules
from rules_engine.ai import kernel_plays
from rules_engine.ai.kernel import state as at
from rules_engine.ai.model import model_for
from rules_engine.ai.retracing import retrace
from rules_engine.ai.sampling import Sampler
from rules_engine.dealing import pack
from rules_engine.rules import ALL_OPTIONS, ALL_PRESETS

KERNEL_PRESETS = {name: rules for name, rules in ALL_PRESETS.items() if kernel_plays(rules)}
STUCK_PRESETS = {name: rules for name, rules in ALL_PRESETS.items() if not kernel_plays(rules)}


def random_rules(rng, **fixed):
    """Rules that the kernel plays, unless `stuck` says otherwise."""
    options = {name: rng.choice(values) for name, values in ALL_OPTIONS.items()}
    scoring = rng.choice(["places", options["scoring"]])
    return Rules.fitting(options | {"scoring": scoring, "stuck": "pass"} | fixed)


def positions(seed, **fixed):
    """Every position of a game in which each legal move is as likely as the next."""
    rng = random.Random(seed)
    rules = random_rules(rng, **fixed)
    games = [Game.deal(rules, rng.randint(2, 6), rng)]
    while not games[-1].is_over:
        games.append(games[-1].play(rng.choice(games[-1].legal_moves())))
    return games


def worlds(game, each=2):
    view = game.view(game.turn)
    return Sampler(view, retrace(view), model_for(view), random.Random(0)).draw(each)


def guesses(game, each=2):
    """The game with each set of hands that the seat on turn guesses at."""
    for world in worlds(game, each).tolist():
        masks = world[at.HAND : at.HAND + game.players]
        hands = [frozenset(c for c in pack(game.rules) if mask >> c & 1) for mask in masks]
        yield replace(game, hands=tuple(hands))
