"""The kernel plays the same game as the readable engine."""

import numpy as np
import pytest

from rules_engine.ai import styles
from rules_engine.ai.encoding import empty_table, mask, move_code
from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.machine import ROOM
from rules_engine.ai.kernel.playout import WORLD_SIZE, play_out
from rules_engine.ai.kernel.stepping import replay
from rules_engine.ai.model import model_for
from rules_engine.ai.retracing import retrace
from rules_engine.ai.search import policy_scores
from rules_engine.ai.weights import shipped
from tests.engine.random_games import positions

STYLE, NETWORK = styles.random_style(), shipped().network
SECRET = [*range(at.HAND, at.CARDS), *range(at.GIVEN_UP, at.ACE_HIGH)]
PUBLIC = [field for field in range(at.SIZE) if field not in SECRET]


def test_a_state_fits_a_scratch_list():
    assert at.SIZE <= ROOM


def kernel_states(games):
    start = games[0]
    states = np.zeros((len(games), at.SIZE), np.int64)
    states[0] = empty_table(start.rules, start.players)
    states[0, [at.DOWN, at.TURN]] = mask(start.layout.down), start.turn
    for n, seat in enumerate(start.seats):
        states[0, [at.HAND + n, at.CARDS + n]] = mask(start.hands[n]), seat.cards
        states[0, at.PASSES_LEFT + n] = seat.passes_allowed or at.UNLIMITED
    replay(states, np.array([move_code(move) for move in games[-1].moves]))
    return states


@pytest.mark.parametrize("first_seed", range(0, 600, 100))
@pytest.mark.thorough
def test_every_position_and_result_agrees_under_random_rules(first_seed):
    for seed in range(first_seed, first_seed + 100):
        games = positions(seed)
        states = kernel_states(games)
        for game, s in zip(games, states, strict=True):
            layout = game.layout
            assert (s[at.TURN], s[at.OVER]) == (game.turn, game.is_over), seed
            assert s[at.DOWN : at.OPEN + 1].tolist() == [
                *map(mask, (layout.down, layout.dead, layout.open))
            ], seed
            assert s[at.HAND :][: game.players].tolist() == [*map(mask, game.hands)], seed
            if not game.is_over:
                assert tuple(policy_scores(s, STYLE, NETWORK)) == game.legal_moves(), seed

        last, payoff = np.zeros((1, WORLD_SIZE), np.int64), np.empty(1, np.float32)
        last[0, : at.SIZE] = states[-2]
        for seat, points in enumerate(game.points):
            play_out(last, move_code(game.moves[-1]), seat, STYLE[None], NETWORK, payoff)
            assert payoff[0] == points, seed


def test_a_view_alone_retraces_the_public_state():
    for seed in range(150):
        games = positions(seed)
        states = kernel_states(games)
        for turn in (0, len(games) // 2, len(games) - 2):
            view = games[turn].view(games[turn].turn)
            now = retrace(view).states[-1]
            assert now[PUBLIC].tolist() == states[turn, PUBLIC].tolist(), seed
            given_up = (s[at.GIVEN_UP : at.ACE_HIGH].tolist() for s in (now, states[turn]))
            guessed, true = ([hand.bit_count() for hand in hands] for hands in given_up)
            assert guessed == true, seed
            assert now[at.HAND + view.turn] == mask(view.hand), seed


def test_no_style_in_a_playout_reads_another_hand():
    for seed in range(10):
        games = positions(seed)
        for game, s in zip(games[:-1], kernel_states(games), strict=False):
            blind = s.copy()
            blind[SECRET] = 0
            blind[at.HAND + game.turn] = s[at.HAND + game.turn]
            for style in model_for(game.view(game.turn)).styles:
                assert policy_scores(s, style, NETWORK) == policy_scores(blind, style, NETWORK)
