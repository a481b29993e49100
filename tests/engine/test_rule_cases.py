"""The worked games, which a separate program generated from the rules."""

import json
from pathlib import Path

import pytest

from rules_engine import Game, Rules, record
from tests.engine.positions import legal

LINES = Path(__file__).with_name("rule-cases.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("line", LINES, ids=[f"line {n + 1}" for n in range(len(LINES))])
def test_the_engine_and_the_reader_agree_with_a_worked_game(line):
    case = json.loads(line)
    game = Game.from_hands(Rules(**case["rules"]), case["hands"])
    for move, turn, moves in zip(case["moves"], case["turns"], case["legal"], strict=True):
        assert (game.turn, legal(game)) == (turn, set(moves))
        game = game.play(move)
    assert game.places == tuple(case["places"])
    assert record.read(line).game == game
