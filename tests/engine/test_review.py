import json
import subprocess
import sys

import pytest

from rules_engine.__main__ import main
from rules_engine.review import Mark, Review, Verdict, judge, review, turns
from tests.coach import Figures, stand_in
from tests.engine.positions import position
from tests.positions import with_hidden_cards_swapped
from tests.replays import finished, positions, written

CHOICE = next(view for view, _ in turns(finished(), 0) if len(view.legal_moves()) > 2)
PLAYED, RIVAL, THIRD = CHOICE.legal_moves()[:3]


def judged(monkeypatch, first, second, noise=0.01):
    """`first` and `second` are what each look finds other moves to gain on the one played."""
    looks = iter([first, second])

    def evaluate(view, *_):
        gains = next(looks)
        return Figures({move: 1 + gains.get(move, 0) for move in view.legal_moves()}, noise)

    stand_in(monkeypatch, evaluate)
    return judge(CHOICE, PLAYED)


@pytest.mark.parametrize(
    ("loss", "mark"),
    [(0, None), (0.05, None), (0.1, Mark.INACCURACY), (0.2, Mark.MISTAKE), (0.5, Mark.BLUNDER)],
)
def test_marks_follow_the_loss(monkeypatch, loss, mark):
    verdict = judged(monkeypatch, {RIVAL: loss}, {RIVAL: loss})
    assert (verdict.mark, verdict.loss) == (mark, loss)
    assert verdict.best == (RIVAL if loss else PLAYED)
    assert Verdict.from_dict(json.loads(json.dumps(verdict.as_dict()))) == verdict


@pytest.mark.parametrize(
    ("second", "noise"),
    [({RIVAL: 0.5}, 0.25), ({RIVAL: 0.01}, 0.01), ({THIRD: 0.5}, 0.01)],
    ids=["within the noise", "not borne out", "another lucky move"],
)
def test_an_unconfirmed_loss_costs_nothing(monkeypatch, second, noise):
    verdict = judged(monkeypatch, {RIVAL: 0.5}, second, noise)
    assert (verdict.mark, verdict.loss) == (None, 0)


def test_accuracy_falls_with_the_loss_and_ignores_forced_moves():
    def accuracy(loss, *more):
        return Review(4, (Verdict(1, PLAYED, {RIVAL: 2, PLAYED: 1}, loss), *more)).accuracy

    forced = Verdict(5, PLAYED, {PLAYED: 1})
    assert 100 == accuracy(0) > accuracy(0.1) == accuracy(0.1, forced) > accuracy(0.5) > 0
    assert Review(4, (forced,)).accuracy is None


def test_throwing_away_a_certain_win_is_a_blunder():
    game = position("♠ _ 2 3 4 5 6 7 8 9 10 J Q _", "SA", "SK")
    verdict = judge(game.view(0), game.legal_moves()[-1])
    assert (verdict.mark, str(verdict.best)) == (Mark.BLUNDER, "SA")
    # Not always the whole point: the rival may be the kind who holds back too.
    assert verdict.points[verdict.best] == 1
    assert verdict.loss > 0.5


@pytest.mark.parametrize("preset", ["standard", "joker_tunnel"])
def test_swapping_hidden_cards_changes_no_verdict(preset):
    game = positions(finished(preset))[12]
    other = with_hidden_cards_swapped(game)
    assert other.hands != game.hands
    found = review(game, 0)
    assert found.choices
    assert review(other, 0) == found
    assert review(game, 0, seed=1) != found


def test_the_command_lists_every_choice(tmp_path, capsys, monkeypatch):
    stand_in(monkeypatch)
    game, file = finished(), tmp_path / "game.json"
    file.write_text(written(game, ("Mio", "B", "C", "D")))
    assert main(["review", str(file)]) == 0
    out = capsys.readouterr().out
    assert "seat 0: Mio" in out
    assert out.count("accuracy:") == 4
    assert out.count("  move ") == sum(len(p.legal_moves()) > 1 for p in positions(game))
    assert "?? blunder, loses 0.80" in out

    file.write_text(written(positions(game)[1]))
    assert main(["review", str(file)]) == 0
    assert "legal but unfinished" in capsys.readouterr().out

    assert main(["review", str(file), "--seat", "4"]) == 1
    file.write_text("{")
    assert main(["review", str(file)]) == 1
    assert main(["review", str(tmp_path / "missing.json")]) == 1


def test_reading_a_review_does_not_load_the_compiler():
    code = "import sys, rules_engine.review; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
