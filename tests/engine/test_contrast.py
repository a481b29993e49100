import itertools
import random

import pytest

from rules_engine import PASS, Game, Move, Rules
from rules_engine.contrast import Fact, Theme, contrast
from tests.engine.facts import is_true
from tests.engine.random_games import KERNEL_PRESETS
from tests.positions import find

RULES = [*KERNEL_PRESETS.values(), Rules(joker="bridge"), Rules(ends="linked", ace="high")]


@pytest.mark.thorough
def test_every_fact_is_true_of_one_move_and_not_of_the_other():
    seen = set()
    for seed, rules in enumerate(RULES * 3):
        rng = random.Random(seed)
        game = Game.deal(rules, 3 + seed % 3, rng)
        while not game.is_over:
            view, moves = game.view(game.turn), game.legal_moves()
            for worse, better in itertools.permutations(rng.sample(moves, min(3, len(moves))), 2):
                found = contrast(view, worse, [better])
                assert is_true(game, worse, better, found), (seed, str(worse), str(better), found)
                seen.add(found.fact)
            game = game.play(rng.choice(moves if rng.random() < 0.2 else view.plays or moves))
    assert seen == set(Fact)


def test_the_reason_is_one_that_every_better_move_shares():
    def wanted(view):
        hand = set(map(str, view.hand))
        low = hand & {"DA", "D2", "D3", "D4", "D5"}
        return {"D6", "D8", "DJ"} <= hand and not low and "D9" not in hand and not view.history

    view, six, eight = find(Rules(), wanted).view(0), Move.parse("D6"), Move.parse("D8")
    found = contrast(view, six, [eight, PASS])
    assert (found.fact, found.theme, found.gained) == (Fact.GIFT, Theme.DELAY, ())
    assert list(map(str, found.lost)) == ["D5", "D4", "D3", "D2", "DA"]
    assert contrast(view, six, [eight]).theme is Theme.OWN_CARDS
    assert contrast(view, six, [PASS]).theme is Theme.BLOCK


@pytest.mark.parametrize("preset", ["standard", "joker_tunnel"])
def test_no_fact_sets_a_move_apart_from_itself(preset):
    view = find(Rules.preset(preset), lambda view: len(view.plays) > 3).view(0)
    for move in view.plays:
        assert contrast(view, move, view.legal_moves()).fact is Fact.SUBTLE
