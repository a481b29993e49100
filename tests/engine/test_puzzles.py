from collections import Counter
from dataclasses import replace
from itertools import chain, count, repeat
from unittest.mock import Mock

import pytest

from rules_engine import PASS, Move, duel, puzzles
from rules_engine.ai import thumb
from rules_engine.ai.analysis import Evaluation
from rules_engine.contrast import Theme
from rules_engine.deduction import passes_over
from rules_engine.puzzles import Puzzle, finding, gathering, margins
from tests.engine.facts import is_true


def test_the_shipped_set_is_large_varied_and_explained():
    found = puzzles.load()
    assert len({puzzle.key for puzzle in found}) == len(found) >= 1000
    assert {puzzle.preset for puzzle in found} == set(puzzles.PRESETS)
    assert max(Counter(puzzle.theme for puzzle in found).values()) <= 0.35 * len(found)
    assert sum(PASS in puzzle.solutions for puzzle in found) <= len(found) / 3
    assert sum(map(puzzles.easy_solves, found)) <= len(found) / 3
    for puzzle in found:
        assert set() < set(puzzle.solutions) < set(puzzle.game.legal_moves())
        assert margins.lead(puzzle.verdict.points, puzzle.solutions) >= margins.MISTAKE
        assert puzzle.explanation.theme is puzzle.theme is not Theme.SUBTLE
        assert is_true(puzzle.game, puzzle.verdict.played, puzzle.solutions[0], puzzle.explanation)


def test_most_need_more_than_the_rule_of_thumb():
    found = puzzles.load()
    assert sum(puzzle.preset == "standard" for puzzle in found) >= 500
    assert sum(puzzles.yields_to_the_thumb(p.view, p.solutions) for p in found) <= 0.3 * len(found)
    assert sum(puzzle.is_duel for puzzle in found) >= 200
    assert sum(puzzle.deduction is not None for puzzle in found) >= 100
    for puzzle in found:
        if read := puzzle.deduction:
            assert all(read.seat in passes_over(puzzle.view, card) for card in read.cards)


def test_no_puzzle_is_only_to_play_your_last_card():
    assert min(len(puzzle.view.hand) for puzzle in puzzles.load()) > 1
    duels = [puzzle for puzzle in puzzles.load() if puzzle.is_duel]
    assert sum(PASS not in puzzle.solutions for puzzle in duels) > len(duels) / 5


def test_the_rule_of_thumb_plays_its_last_card():
    lines = (duel.winning_line(puzzle.game) for puzzle in puzzles.load() if puzzle.is_duel)
    ends = [view for line in lines for view, _wins in line if len(view.hand) == 1 and view.plays]
    assert any(not view.pass_eliminates for view in ends)
    assert all(thumb.choices(view) == list(view.plays) for view in ends)


def wins(game, seat, known):
    """By the engine's own rules, with no knowledge of wings."""
    if game.is_over:
        return game.places[seat] == 1
    key = game.hands, game.turn, tuple(each.passes_left for each in game.seats)
    if key not in known:
        outcomes = (wins(game.play(move), seat, known) for move in game.legal_moves())
        known[key] = any(outcomes) if game.turn == seat else all(outcomes)
    return known[key]


def test_win_from_here_is_proved_by_a_plain_search():
    duels = [puzzle for puzzle in puzzles.load() if puzzle.is_duel]
    assert all(set(duel.winning_moves(p.game)) == set(p.solutions) for p in duels)
    for puzzle in sorted(duels, key=lambda puzzle: -len(puzzle.game.layout.down))[:25]:
        game, known = puzzle.game, {}
        proved = {move for move in game.legal_moves() if wins(game.play(move), game.turn, known)}
        assert proved == set(puzzle.solutions)


@pytest.mark.parametrize("find", [finding.by_search, finding.by_solving])
@pytest.mark.thorough
def test_finding_is_seeded_and_what_it_finds_can_be_read_back(find):
    name = next(name for n in count() if find(name := f"standard test {n}"))
    assert find(name) == Puzzle.from_line(find(name).as_line())


@pytest.mark.thorough
def test_renewing_keeps_what_holds_and_replaces_what_does_not():
    sound, other = [p for p in puzzles.load() if p.preset == "joker"][:2]
    wrong = replace(other, verdict=replace(other.verdict, as_good=(other.verdict.played,)))
    kept, new = gathering.renew([wrong, sound])
    assert (kept.key, kept.solutions) == (sound.key, sound.solutions)
    assert new.preset == "joker"
    assert new.key not in (sound.key, wrong.key)


def test_a_lead_within_the_noise_or_on_one_look_only_does_not_hold_up(monkeypatch):
    right, wrong = map(Move.parse, ("S6", "S8"))

    def look(lead, spread):
        by_chain = {right: (lead - spread, lead + spread) * 8, wrong: (0.0,) * 16}
        return Evaluation({right: lead, wrong: 0.0}, right, by_chain)

    clear, noisy, small = look(0.3, 0.1), look(0.3, 0.5), look(0.1, 0.0)
    for second, holds in (clear, True), (noisy, False), (small, False):
        monkeypatch.setattr(margins, "evaluate", Mock(side_effect=[clear, second]))
        assert margins.holds_up(None, [right], "seed") is holds


@pytest.mark.thorough
def test_renewing_refuses_old_and_new_ones_that_fail_the_last_looks(monkeypatch):
    old = next(puzzle for puzzle in puzzles.load() if puzzle.preset == "joker")
    monkeypatch.setattr(finding, "judged_afresh", lambda puzzle: puzzle)
    monkeypatch.setattr(gathering, "holds_up", Mock(side_effect=chain([False] * 2, repeat(True))))
    [new] = gathering.renew([old])
    doubted = [call.args[2] for call in gathering.holds_up.call_args_list[:2]]
    assert doubted[0] == old.key
    assert new.key not in doubted


def test_a_retired_puzzle_is_not_on_offer():
    retired = {puzzle.key for puzzle in puzzles.read(puzzles.RETIRED)}
    assert "1da90aa0" in retired
    assert not retired & {puzzle.key for puzzle in puzzles.load()}


@pytest.mark.thorough
def test_gathering_is_seeded_and_what_it_finds_can_be_read_back():
    first, again = (next(gathering.gather(1, seed=3)) for _ in range(2))
    assert first == again == Puzzle.from_line(first.as_line())
    assert first.game.view(first.game.turn).my_turn
