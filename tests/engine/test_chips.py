import json
import random

import pytest

from rules_engine import BadRecord, Game, Record, Rules, record, scoring

CHIPS = Rules.preset("chips")


def played(rules, players, seed):
    rng = random.Random(seed)
    game = Game.deal(rules, players, rng)
    while not game.is_over:
        game = game.play(rng.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize("players", range(2, 7))
def test_chips_move_as_they_would_on_a_real_table(players):
    for seed in range(20):
        game = played(CHIPS, players, seed)
        chips, pool, winner = [0] * players, 0, game.history[-1].seat
        for turn in game.history:
            chips[turn.seat] -= turn.move.is_pass
            pool += turn.move.is_pass
        assert scoring.pool(game.seats) == pool
        chips[winner] += pool
        for seat, hand in enumerate(game.hands):
            chips[seat] -= len(hand)
            chips[winner] += len(hand)
        assert game.points == tuple(chips)
        assert sum(game.points) == 0
        assert [not hand for hand in game.hands].count(True) == 1
        assert game.places == tuple(1 + sum(other > mine for other in chips) for mine in chips)


def test_the_most_chips_win_a_match():
    table = scoring.standings([(1, 2), (1, 2), (2, 1)], 2, [(1, -1), (2, -2), (-9, 9)])
    assert [(standing.points, standing.place) for standing in table] == [(-6, 2), (6, 1)]


def test_only_a_game_for_chips_says_so_in_its_record():
    game = played(CHIPS, 4, 0)
    assert record.read(record.write(Record(game))).game == game
    assert "scoring" not in record.write(Record(played(Rules.preset("western"), 4, 0)))


def test_chips_go_only_with_a_game_that_the_first_to_finish_ends():
    with pytest.raises(ValueError, match="needs finish="):
        Rules(scoring="chips")
    with pytest.raises(BadRecord, match='"chips" needs "finish"'):
        record.read(json.dumps({"rules": {"scoring": "Chips"}, "hands": [], "moves": []}))


@pytest.mark.parametrize("players", [2, 4, 6])
def test_hard_and_the_review_count_in_chips(players):
    from rules_engine.ai.analysis import evaluate

    for seed in range(5):
        game = played(CHIPS, players, seed)
        winner = game.history[-1].seat
        before = Game.from_hands(CHIPS, game.dealt).play_all(game.moves[:-1])
        worth = evaluate(before.view(winner), random.Random(0), effort=0.1).points
        assert worth == {game.moves[-1]: game.points[winner]}

    # With two players every card is known, so the loser's last choice can only cost chips.
    game = played(CHIPS, 2, 0)
    before = Game.from_hands(CHIPS, game.dealt).play_all(game.moves[:-2])
    assert min(evaluate(before.view(before.turn), random.Random(0), effort=0.1).points.values()) < 0
