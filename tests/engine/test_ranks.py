import random
import statistics
from collections import Counter

import pytest

from rules_engine import Game, scoring
from rules_engine.ai import CHARACTERS, LEVELS, choose_move, thinks_long
from rules_engine.ranks import RANKS
from tests.engine import tells
from tests.engine.positions import position
from tests.engine.random_games import random_rules

ROW = "♠ . . . . . _ 7 _ . . . . ."


@pytest.fixture(scope="module")
def held():
    return tells.measure(4, random.Random(0))


def test_ten_kyu_count_down_and_five_dan_count_up():
    assert [rank.number for rank in RANKS] == list(range(1, 16))
    assert [rank.kyu for rank in RANKS] == [*range(10, 0, -1), 0, 0, 0, 0, 0]
    assert [rank.dan for rank in RANKS] == [*[0] * 10, 1, 2, 3, 4, 5]


def test_each_kyu_brings_a_new_idea():
    ideas = [rank.idea for rank in RANKS if rank.kyu]
    assert (ideas[0], ideas[-1], len(set(ideas))) == ("feeding", "everything", 10)


@pytest.mark.parametrize("rank", RANKS, ids=lambda rank: rank.number)
def test_a_table_is_a_preset_with_no_rival_twice(rank):
    assert rank.rules.preset_name
    assert scoring.of(rank.rules).is_by_place
    assert len(set(rank.rivals) & set(CHARACTERS)) == rank.players - 1
    assert rank.length in ((5,) if rank.dan else (3, 5))
    assert bool(rank.allowance) == bool(rank.dan)


def test_every_rival_is_met_at_least_three_times():
    met = Counter(name for rank in RANKS for name in rank.rivals)
    assert min(met[name] for name in CHARACTERS) >= 3


def test_characters_are_not_levels_and_only_hard_thinks_long():
    assert LEVELS == ("easy", "normal", "hard")
    assert [name for name in (*LEVELS, *CHARACTERS) if thinks_long(name)] == ["hard"]


@pytest.mark.parametrize("name", CHARACTERS)
def test_the_tell_is_true(name, held):
    assert len(held[name]) >= 10
    assert statistics.fmean(held[name]) >= tells.TELLS[name][1]


@pytest.mark.parametrize(
    ("name", "hand", "expected"),
    [
        ("monkey", "S6 S8 SK", {"pass"}),
        ("frog", "S6 S8 SK", {"S6"}),
        ("rabbit", "S6 S8 SK", {"S6", "S8"}),
        ("tanuki", "S6 S8 SK", {"S8"}),
        ("tanuki", "S6 SK", {"S6"}),
        ("fox", "S6 SK", {"pass"}),
        ("turtle", "S6 SK", {"pass"}),
        ("turtle", "S6", {"S6"}),
    ],
)
def test_what_a_character_plays(name, hand, expected):
    game, rng = position(ROW, hand, "*"), random.Random(0)
    assert {str(choose_move(game.view(0), name, rng)) for _ in range(30)} == expected


@pytest.mark.parametrize("name", CHARACTERS)
def test_a_character_plays_any_rules_and_never_chooses_elimination(name):
    rng = random.Random(name)
    for _ in range(20):
        game = Game.deal(random_rules(rng), rng.randint(2, 6), rng)
        while not game.is_over:
            view = game.view(game.turn)
            move = choose_move(view, name, rng)
            assert not (move.is_pass and view.plays and view.pass_eliminates)
            game = game.play(move)
