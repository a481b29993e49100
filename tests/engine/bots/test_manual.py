import re
from pathlib import Path

import pytest

from rules_engine import Game, Move, Rules
from rules_engine.ai.arena import RULES, Arena, Pairing
from tests.engine.bots.writing import write

DOCS = Path(__file__).parents[3] / "docs"
PAGE, TWIN = ((DOCS / name).read_text("utf-8") for name in ("bots.md", "bots.ja.md"))
ONE, TWO, THREE, ZOO = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
STEPS = [ONE, TWO, TWO + THREE]
SCORES = re.findall(r"points a game: (.*) ± (.*)", PAGE)


def test_the_japanese_page_has_the_same_code_and_names():
    code = re.compile(r"```.*?```|`[^`]+`", re.DOTALL)
    assert set(code.findall(TWIN)) - {"`normal`"} == set(code.findall(PAGE))


def test_every_name_that_a_bot_can_read_exists():
    view = Game.deal(Rules()).view(0)
    card = min(view.hand)
    known = {"view": view, "card": card, "move": Move(card), "n": 0}
    rows = re.findall(r"^\| (`(?:view|move|card)\..*?) \|", PAGE, re.MULTILINE)
    assert len(rows) > 5
    for row in rows:
        first, *rest = re.findall("`(.*?)`", row)
        for name in (first, *rest):
            eval(first.rpartition(".")[0] * name.startswith(".") + name, known)


@pytest.mark.parametrize("step", range(3))
def test_each_step_plays_all_rules_without_a_fault(tmp_path, step):
    bot = write(tmp_path, STEPS[step])
    for rules in RULES:
        assert Pairing(bot, "easy", rules).play_game(0).conduct[0].faults == 0


@pytest.mark.thorough
@pytest.mark.parametrize("step", range(3))
def test_each_step_scores_about_what_the_page_says(tmp_path, step):
    with Arena(1) as arena:
        result = arena.play(Pairing(write(tmp_path, STEPS[step]), "normal"), 240)
    assert result.points.mean == pytest.approx(float(SCORES[step][0]), abs=result.points.margin)
    assert result.edge.sign(60) == (1 if step == 2 else -1)


def test_the_pettingzoo_example_plays_a_game():
    exec(ZOO, names := {})
    assert names["is_over"]
    assert not names["table"].agents
