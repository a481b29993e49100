import random

import pytest

from rules_engine import Game, Rules, deduction
from rules_engine.ai import choose_move
from rules_engine.ai.analysis import whereabouts


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules.preset("western"),
        Rules(joker="force", eliminated_cards="face_down", passes=1),
    ],
)
def test_chances_fit_the_counts_the_rules_and_the_truth_from_every_seat(rules):
    rng = random.Random(4)
    game = Game.deal(rules, 4, rng)
    while not game.is_over:
        seat = rng.choice([0, 1, 2, 3, None])
        view = game.view(seat)
        if len(game.history) % 4 == 0:
            found = whereabouts(view, random.Random(1))
            assert found == whereabouts(view, random.Random(1))
            for n, hand in enumerate(game.hands):
                held = 0 if n == seat else len(hand)
                assert sum(each[n] for each in found.values()) == pytest.approx(held, abs=0.001)
                assert n == seat or all(found[card][n] > 0 for card in hand)
            for card, chances in found.items():
                assert all(chances[n] == 0 for n in deduction.ruled_out(view, card))
        game = game.play(choose_move(game.view(game.turn), "normal", rng))
