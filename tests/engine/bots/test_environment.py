import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from rules_engine import Game, IllegalMove, Rules
from rules_engine.ai import choose_move
from rules_engine.ai.arena import RULES
from rules_engine.bots.environment import ACTIONS, MOVES, env


# It says this of every environment that has its mask in the observation, except its own.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space")
@pytest.mark.parametrize(("number", "rules"), list(enumerate(RULES)))
def test_it_passes_pettingzoos_own_test(number, rules):
    api_test(env(RULES[rules], 2 + number % 5), num_cycles=100)


def test_a_seed_gives_the_same_game():
    seed_test(env, num_cycles=50)


@pytest.mark.parametrize("rules", ["bridge", "pai_qi", "ristiseiska"])
def test_masks_are_the_legal_moves_and_rewards_the_points(rules):
    table, rng, rewards = env(RULES[rules]), random.Random(0), {}
    table.reset(seed=3)
    game = Game.deal(RULES[rules], 4, random.Random(3))
    for agent in table.agent_iter():
        seen, rewards[agent], is_over, _, _ = table.last()
        assert {MOVES[n] for n in np.flatnonzero(seen["action_mask"])} == set(game.legal_moves())
        move = None if is_over else choose_move(table.unwrapped.view(agent), "easy", rng)
        table.step(ACTIONS.get(move))
        game = game.play(move) if move else game
    assert tuple(rewards[agent] for agent in table.possible_agents) == game.points


def test_an_observation_says_nothing_of_other_hands():
    table = env()
    table.reset(seed=1)
    hands = [set(hand) for hand in table.unwrapped._game.dealt]
    before = [table.observe(f"player_{seat}")["observation"] for seat in (0, 1)]
    swapped = {min(card for card in hands[seat] if card.rank != 7) for seat in (1, 2)}
    table.unwrapped._game = Game.from_hands(
        Rules(), [hands[0], hands[1] ^ swapped, hands[2] ^ swapped, hands[3]]
    )
    assert (table.observe("player_0")["observation"] == before[0]).all()
    assert (table.observe("player_1")["observation"] != before[1]).any()


@pytest.mark.parametrize("action", [-1, 6, len(MOVES), None])
def test_an_illegal_action_is_refused(action):
    table = env()
    table.reset(seed=1)
    with pytest.raises(IllegalMove):
        table.step(action)
