import os
import random
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rules_engine import Game, Move, Rules
from rules_engine.ai import choose_move
from rules_engine.ai.analysis import evaluate
from tests.engine.positions import after, position
from tests.engine.random_games import guesses, positions

ROW = "♠ . . . . . _ 7 _ . . . . ."


def midgame(seed, turns=12):
    rng = random.Random(seed)
    game = Game.deal(Rules(), 4, rng)
    while len(game.history) < turns or len(game.legal_moves()) < 3:
        game = game.play(choose_move(game.view(game.turn), "normal", rng))
    return game


def judged(game, seed=0, effort=0.1):
    return evaluate(game.view(game.turn), random.Random(seed), effort)


def hard(game, seed=0):
    return choose_move(game.view(game.turn), "hard", random.Random(seed))


def python(code):
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    command, root = [sys.executable, "-c", code], Path(__file__).parents[2]
    return subprocess.check_output(command, cwd=root, env=environment, text=True).strip()


def test_importing_the_engine_loads_neither_numba_nor_numpy():
    code = (
        "import sys, rules_engine.__main__, rules_engine.ai.analysis;"
        "print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert python(code) == "set()"


def test_another_process_gives_the_same_answer():
    code = "from tests.engine.test_hard import *; print(hard(midgame(1)), judged(midgame(1)))"
    assert f"{hard(midgame(1))} {judged(midgame(1))}" == python(code)


def test_threads_do_not_disturb_each_other():
    games = [midgame(seed) for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(judged, games)) == list(map(judged, games))


def test_swapping_hidden_cards_changes_nothing():
    for seed in range(3):
        game = midgame(seed)
        other = next(guesses(game))
        assert other.hands != game.hands
        assert (hard(other), judged(other)) == (hard(game), judged(game))


def test_the_best_move_of_an_evaluation_is_the_one_that_hard_plays():
    for seed in range(6):
        game = midgame(seed)
        assert judged(game, seed, effort=1).best == hard(game, seed)


def test_every_legal_move_gets_points_however_badly_the_game_went():
    for seed in range(40):
        for game in positions(seed)[-2::-13]:
            found = judged(game, effort=0.01)
            assert tuple(found.points) == game.legal_moves()
            assert found.best in found.points
            ranges = {"places": (0, game.players - 1), "chips": (-300, 1300), "pips": (-300, 0)}
            least, most = ranges[game.rules.scoring]
            assert all(least <= points <= most for points in found.points.values())


def test_a_certain_result_has_exact_points_and_no_noise():
    found = judged(position("♠ . _ 3 4 5 6 7 8 9 10 J _ .", "SA S2 SQ", "SK", hold_back=False))
    assert found.points == {Move.parse("S2"): 1, Move.parse("SQ"): 0}
    assert found.noise(*found.points) == 0


def test_the_stated_noise_matches_the_spread_between_seeds():
    game = midgame(2)
    a, *_, b = game.legal_moves()
    runs = [judged(game, seed) for seed in range(40)]
    spread = statistics.stdev(run.points[a] - run.points[b] for run in runs)
    assert 0.7 < statistics.fmean(run.noise(a, b) for run in runs) / spread < 1.4


def test_hard_blocks_a_rival_who_has_no_pass_left():
    game = after(position(ROW, "S6 S5 S4 S8 SA", "*", passes=1), "S6 pass")
    assert str(hard(game)) != "S8"


def test_an_evaluation_needs_the_turn_and_some_effort():
    game = midgame(0)
    with pytest.raises(ValueError, match="not this seat's turn"):
        evaluate(game.view((game.turn + 1) % 4), random.Random(0))
    with pytest.raises(ValueError, match="effort must be above zero"):
        judged(game, effort=0)
