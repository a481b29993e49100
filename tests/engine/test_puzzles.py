from collections import Counter

import pytest

from rules_engine import PASS, puzzles
from rules_engine.contrast import Theme
from rules_engine.puzzles import Puzzle, mining
from tests.engine.facts import is_true


def test_the_shipped_set_is_large_varied_and_explained():
    found = puzzles.load()
    assert len({puzzle.key for puzzle in found}) == len(found) >= 1000
    assert {puzzle.preset for puzzle in found} == set(puzzles.PRESETS)
    assert max(Counter(puzzle.theme for puzzle in found).values()) <= 0.35 * len(found)
    assert sum(PASS in puzzle.solutions for puzzle in found) <= len(found) / 3
    assert sum(puzzles.easy_chance(p.view, p.solutions) for p in found) <= len(found) / 3
    for puzzle in found:
        assert set() < set(puzzle.solutions) < set(puzzle.game.legal_moves())
        assert mining.lead(puzzle.verdict.points, puzzle.solutions) >= mining.MISTAKE
        assert puzzle.explanation.theme is puzzle.theme is not Theme.SUBTLE
        assert is_true(puzzle.game, puzzle.verdict.played, puzzle.solutions[0], puzzle.explanation)


@pytest.mark.thorough
def test_mining_is_seeded_and_what_it_finds_can_be_read_back():
    first, again = (next(mining.mine(1, seed=3)) for _ in range(2))
    assert first == again == Puzzle.from_line(first.as_line())
    assert first.game.view(first.game.turn).my_turn
