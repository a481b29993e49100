import random

import pytest

from rules_engine import Game, Rules
from rules_engine.ai import choose_move
from rules_engine.rules import ALL_PRESETS

TABLE = """\
    A   2   3   4   5   6   7   8   9  10   J   Q   K
S   .   .   .   .   .  +*  S7   +   .   .   .   *   *
H   *   .   +  H4  H5  H6  H7  H8   +   .   *   *   *
D   .   .   .  +*  D5  D6  D7  D8  D9   +   .   .   .
C   .   .   .   .  +*  C6  C7  C8  C9 C10  CJ   +   *
(+ open, * yours)

  seat 0        7 cards, 2 passes left, last move H4
> seat 1 (you)  10 cards, 3 passes left, last move C6
  seat 2        10 cards, 3 passes left, last move H5
  seat 3        8 cards, 3 passes left, last move D9

hand: S6 SQ SK HA HJ HQ HK D4 C5 CK
legal moves: S6 D4 C5 pass"""


def games(rules, players=4):
    rng = random.Random(3)
    yield (game := Game.deal(rules, players, rng))
    while not game.is_over:
        yield (game := game.play(choose_move(game.view(game.turn), "easy", rng)))


def test_a_view_prints_as_a_table():
    assert str(list(games(Rules()))[14].view(1)) == TABLE


@pytest.mark.parametrize("rules", ALL_PRESETS.values(), ids=ALL_PRESETS)
def test_it_is_ascii_and_names_no_card_in_a_hand_that_is_hidden(rules):
    for game in games(rules, 3):
        text = str(game.view(None))
        assert text.isascii()
        assert not {str(card) for hand in game.hands for card in hand} & set(text.split())
    assert text.endswith("the game is over")
