import ast
import random

import pytest

from rules_engine import Game, Rules
from rules_engine.ai.arena import RULES, Estimate, Pairing, rules_named
from rules_engine.bots import referee
from rules_engine.commands.arena import verdict
from tests.engine.bots.writing import FIRST, doing, write


def test_a_bot_plays_all_rules_as_it_would_in_this_process(tmp_path):
    bot = write(tmp_path, "def choose(view, rng):\n    return view.legal_moves()[-1]")
    for number, rules in enumerate(RULES.values()):
        players = 2 + number % 5
        game = Game.deal(rules, players, random.Random(number))
        played = referee.play(game, [bot] * players, range(players))
        while not game.is_over:
            game = game.play(game.legal_moves()[-1])
        assert played.points == game.points
        assert not any(conduct.faults for conduct in played.conduct)


def test_a_process_sees_one_seat_of_a_game_and_forgets_it(tmp_path):
    write(tmp_path, "seats = set()", "memory.py")
    code = """\
        import memory
        hands = []
        def choose(view, rng):
            hands.append(view.hand)
            memory.seats.add(view.seat)
            assert memory.seats == {view.seat} and view.hand <= hands[0]
            return view.legal_moves()[0]
    """
    bot = write(tmp_path, code)
    played = Pairing(bot, bot).play_deal(0).played
    assert {conduct.faults for game in played for conduct in game.conduct} == {0}


@pytest.mark.parametrize("rules", ["joker", "pai_qi", "ristiseiska"])
def test_a_bot_gets_exactly_its_view(tmp_path, rules):
    shown = "(str(view), view.history, view.opened, view.seats, view.rules)"
    bot = write(tmp_path, doing(f"print(repr(repr({shown})), file=open('seen', 'a'))"))
    game, expected = Game.deal(RULES[rules], 3, random.Random(2)), []
    seat = referee.Seat([bot, "easy", "easy"], 0, 0)
    while not game.is_over:
        view = game.view(game.turn)
        if game.turn == 0 and len(view.legal_moves()) > 1:
            expected.append(repr(eval(shown, {"view": view})))
        game = game.play(seat.choose(game) if game.turn == 0 else view.legal_moves()[0])
    seen = (tmp_path / "seen").read_text("utf-8").splitlines()
    assert expected
    assert list(map(ast.literal_eval, seen)) == expected


def test_a_bots_luck_does_not_follow_from_the_seed_or_the_hidden_cards(tmp_path):
    bot = write(tmp_path, doing("raise ValueError(rng.random(), random.random(), sys.argv[1:])"))
    game = Game.deal(Rules(), 4, random.Random(1))
    others = [n for n in range(4) if n != game.turn]
    hands = list(game.dealt)
    hands[others[0]], hands[others[1]] = hands[others[1]], hands[others[0]]
    said = set()
    for seed, each in enumerate([game, Game.from_hands(Rules(), hands)]):
        seat = referee.Seat([bot] * 4, game.turn, seed)
        seat.choose(each)
        said |= {fault.what for fault, _ in seat.conduct.incidents.values()}
    assert len(said) == 1
    assert said.pop().endswith("[])")


def test_a_slow_file_is_not_run_again_for_every_game(tmp_path):
    bot = write(tmp_path, f"import time\ntime.sleep(0.25)\nopen('loads', 'a').write('x')\n{FIRST}")
    Pairing(bot, "easy").play_deal(0)
    assert (tmp_path / "loads").read_text() == "xx"


@pytest.mark.thorough
def test_a_bot_that_calls_hard_finds_it_warmed_up(tmp_path):
    code = """\
        import sys
        from rules_engine.ai import choose_move
        def choose(view, rng):
            assert "numba" in sys.modules
            return choose_move(view, "hard", rng)
    """
    assert Pairing(write(tmp_path, code), "easy").play_game(0).conduct[0].faults == 0


def test_rules_are_a_name_or_changes_or_both():
    assert rules_named("pai_qi") == Rules.preset("pai_qi")
    assert rules_named("passes=5, joker=force") == Rules(passes=5, joker="force")
    assert rules_named("joker,passes=none") == Rules(passes=None, joker="force")
    for bad in ("", "poker", "passes=4", "joker,speed=1", "stuck=cover", "joker,passes"):
        with pytest.raises(ValueError, match=r"choose from|unknown rule|needs"):
            rules_named(bad)


@pytest.mark.parametrize(
    ("edge", "games", "words"),
    [
        (Estimate(0.3, 0.1), 400, "hard is ahead, and the lead is real"),
        (Estimate(-0.3, 0.1), 400, "easy is ahead, and the lead is real"),
        (Estimate(0.05, 0.1), 400, "could be luck. At this size, about 3,300 games would settle"),
        (Estimate(0, 0), 400, "Neither leads"),
        (Estimate(0.5, 0), 16, "Too few games to tell who is better: play at least 40"),
    ],
)
def test_the_verdict_is_in_words(edge, games, words):
    assert words in verdict(Pairing("hard", "easy"), edge, games)
