"""The memo by suit gives what the policy gives turn by turn."""

import numpy as np
import pytest

from rules_engine import Rules
from rules_engine.ai import styles
from rules_engine.ai.kernel import explaining, policy
from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.jit import entry
from rules_engine.ai.model import model_for
from rules_engine.ai.retracing import retrace
from rules_engine.ai.weights import shipped
from tests.engine.random_games import positions, worlds
from tests.positions import find


@entry
def both_ways(evidence, seat, hidden, style):
    return (
        explaining.suit_by_suit(evidence, seat, hidden, style),
        explaining.turn_by_turn(evidence, seat, hidden, style),
    )


def compare(game, rows):
    past, rivals = retrace(game.view(game.turn)), set(game.view(0).still_playing) - {game.turn}
    evidence = explaining.gather(*past, sorted(rivals), rows, shipped().network)
    for world in worlds(game, 1)[:4]:
        for seat in rivals:
            hidden = world[at.HAND + seat] & ~past.states[-1, at.HAND + seat]
            for style in np.flatnonzero(rows[:, policy.USES_NETWORK] == 0):
                yield both_ways(evidence, seat, hidden, style)


@pytest.mark.thorough
def test_every_linear_style_is_explained_alike_both_ways_under_any_rules():
    for seed in range(60):
        for game in positions(seed)[-2::-17]:
            if any(turn.found_dead_spot and turn.move.card for turn in game.history):
                continue  # the bridge card went back unshown, so a guess need not hold it
            for fast, slow in compare(game, model_for(game.view(0)).styles):
                assert fast == pytest.approx(slow, rel=1e-2, abs=0), seed


@pytest.mark.thorough
def test_a_move_that_a_style_would_never_make_is_left_the_chance_of_a_slip():
    eager = styles.eager_style(shipped().general)[np.newaxis]
    eager[:, [policy.SHARPNESS, policy.SLIP]] = 8, 0.001
    game = find(Rules(), lambda view: sum(seat.passes_used for seat in view.seats[1:]) > 5)
    chances = [fast for fast, _ in compare(game, eager)]
    assert 0 < min(chances) < 0.001
