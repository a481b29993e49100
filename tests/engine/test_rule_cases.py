"""The worked games, which a separate program generated from the rules."""

import json
from pathlib import Path

import pytest

from rules_engine import Game, Rules, record
from tests.engine.positions import legal

FILES = sorted(Path(__file__).parent.glob("rule-cases*.jsonl"), reverse=True)
LINES = [line for file in FILES for line in file.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("line", LINES, ids=[f"line {n + 1}" for n in range(len(LINES))])
def test_the_engine_and_the_reader_agree_with_a_worked_game(line):
    case = json.loads(line)
    game = Game.from_hands(Rules(**case["rules"]), case["hands"], case.get("first", 0))
    for move, turn, moves in zip(case["moves"], case["turns"], case["legal"], strict=True):
        assert (game.turn, legal(game)) == (turn, set(moves))
        game = game.play(move)
    assert game.places == tuple(case["places"])
    if "points" in case:
        assert game.points == tuple(case["points"])
    assert record.read(line).game == game
