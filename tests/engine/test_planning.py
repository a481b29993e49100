"""Playouts learn follow-ups that the policy misses, but not from the world at hand."""

import random

import numpy as np

from rules_engine import Game
from rules_engine.ai import sparring, styles
from rules_engine.ai.encoding import move_code
from rules_engine.ai.kernel.planning import blank_notes, plan_out
from rules_engine.ai.kernel.playout import LUCK, STYLE, play_out
from rules_engine.ai.weights import shipped
from rules_engine.rules import PRESETS
from tests.engine.random_games import worlds

LINEAR = styles.linear_style(shipped().general)[np.newaxis]


def midgame(seed):
    game = Game.deal(PRESETS["tunnel"], 4, random.Random(seed))
    for _ in range(12):
        game = game.play(sparring.choose(game.view(game.turn), "linear"))
    found = worlds(game, 4)
    found[:, STYLE:LUCK] = 0
    return found, move_code(game.legal_moves()[0]), game.turn


def payoffs(run, found, move, seat, *notes):
    made = np.empty(len(found), np.float32)
    run(found, move, seat, LINEAR, shipped().network, *notes, made)
    return made


def test_with_the_hands_known_a_plan_never_loses_to_the_policy_and_often_beats_it():
    gains = []
    for seed in range(40):
        found, move, seat = midgame(seed)
        known = np.repeat(found[:1], 300, axis=0)
        planned = payoffs(plan_out, known, move, seat, blank_notes())
        gains.append(planned[-1] - payoffs(play_out, known[:1], move, seat)[0])
    assert min(gains) >= 0
    assert np.count_nonzero(gains) >= 4


def test_a_world_is_not_played_better_for_having_been_tried():
    for seed in range(40):
        found, move, seat = midgame(seed)
        for world in found[:8, np.newaxis]:
            # Trials begin at the third visit, and it takes five wins to make a plan.
            planned = payoffs(plan_out, np.repeat(world, 7, axis=0), move, seat, blank_notes())
            assert set(planned) == set(payoffs(play_out, world, move, seat))
