import random

import pytest

from rules_engine import Game, Rules, record
from rules_engine.bots import process, referee
from rules_engine.bots.entries import load_fault
from rules_engine.bots.process import BotProcess
from tests.engine.bots.writing import FIRST, doing, write

START = Game.deal(Rules(), 4, random.Random(1))


def conduct(bot, game=START):
    return referee.play(game, [bot, "easy", "easy", "easy"], range(4)).conduct[0]


@pytest.mark.parametrize(
    ("statement", "what"),
    [
        ("1 / 0", "raised ZeroDivisionError: division by zero"),
        ("rng.choice([])", "raised IndexError"),
        ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
        ("raise ValueError('\\x1b[2J' * 9999)", "raised ValueError: ?[2J"),
        ("choose(view, rng)", "raised RecursionError"),
        ("sys.exit()", "tried to exit"),
        ("os._exit(0)", "tried to exit"),
        ("input('Which card?')", "raised EOFError: a bot cannot ask for input"),
        ("return", "returned None, no move"),
        ("return 5", "returned 5, no move"),
        ("return [view.hand]", "returned [frozenset("),
        ("return 'S7'", "returned S7: ♠7 is not playable"),
    ],
)
def test_a_fault_names_its_line_and_the_game_goes_on(tmp_path, statement, what):
    found = conduct(write(tmp_path, doing(statement)))
    assert found.faults == found.choices > 1
    assert found.unasked == 0
    [(fault, text)] = found.incidents.values()
    assert fault.what.startswith(what)
    assert fault.where == f"mybot.py, line 3: {statement}"
    game = record.read(text).game
    assert (game.turn, game.dealt, game.is_over) == (0, START.dealt, False)


@pytest.mark.parametrize(
    "statement",
    [
        "print('♠' * 200_000); print('oops', file=sys.stderr)",
        'os.write(1, b\'{"move": "S7"}\\n\' * 9999)',
        "sys.stdout.close(); assert not sys.stdin.read()",
        "return view.plays[0].card",
        "return view.plays[0].card.label",
    ],
)
def test_printing_and_loose_spelling_are_no_faults(tmp_path, capfd, statement):
    assert conduct(write(tmp_path, doing(statement))).faults == 0
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("statement", ["while True: print('x')", "time.sleep(999)", "9**9**9"])
def test_a_bot_that_always_overruns_is_soon_not_asked(tmp_path, statement):
    found = conduct(write(tmp_path, doing(statement), "七 並べ.py", seconds=0.2))
    assert found.faults == found.choices == found.unasked + referee.FREE_OVERRUNS
    assert f"took more than 0.2 s\n  七 並べ.py, line 3: {statement}" in [
        str(fault) for fault, _ in found.incidents.values()
    ]


def test_after_an_overrun_it_is_asked_again_with_the_whole_history(tmp_path):
    code = """\
        import pathlib, time
        def choose(view, rng):
            assert sum(len(turn.cards_down) for turn in view.history) + 4 == len(view.layout.down)
            if len(view.history) > 8 and not pathlib.Path("slept").exists():
                pathlib.Path("slept").touch()
                time.sleep(999)
            return view.legal_moves()[0]
    """
    assert conduct(write(tmp_path, code, seconds=2)).faults == 1


def test_a_bot_that_stops_its_own_clock_is_still_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "GRACE", 0.2)
    code = doing("__import__('faulthandler').cancel_dump_traceback_later(); time.sleep(999)")
    bot = BotProcess(write(tmp_path, code, seconds=0.5))
    bot.load()
    with pytest.raises(referee.Overrun):
        bot.choose(START.view(START.turn))


def test_a_crash_costs_the_rest_of_that_game_only(tmp_path):
    bot = write(tmp_path, doing("os.abort()"))
    for _ in range(2):
        found = conduct(bot)
        assert found.faults == found.choices == found.unasked + 1
        assert list(found.incidents) == ["mybot.py, line 3: os.abort()"]


@pytest.mark.parametrize(
    ("code", "what", "where"),
    [
        ("", "has no function choose(view, rng)", ""),
        ("choose = 3", "has no function", ""),
        ("def choose(view, rng):\n　return 1", "SyntaxError", "line 2"),
        ("\nimport nothing_of_the_kind", "ModuleNotFoundError", "line 2"),
        ("name = input()", "cannot ask for input", "line 1"),
        ("raise SystemExit", "tried to exit", "line 1"),
        (f"{FIRST}# 七並べ\n".encode("shift_jis"), "save it as UTF-8", "line 3"),
        (f"# 七並べ\n{FIRST}".encode("shift_jis"), "save it as UTF-8", "line 1"),
        (FIRST.encode("utf-16"), "save it as UTF-8", "line 1"),
    ],
)
def test_a_file_that_does_not_load_says_why(tmp_path, code, what, where):
    fault = load_fault(write(tmp_path, code))
    assert what in fault.what
    assert where in fault.where


def test_a_loop_at_import_is_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "SECONDS_TO_LOAD", 0.5)
    fault = load_fault(write(tmp_path, "\nwhile True: pass", seconds=0.1))
    assert (
        str(fault) == "did not load: it took more than 0.5 s\n  mybot.py, line 2: while True: pass"
    )


@pytest.mark.parametrize(
    "code",
    [
        f"# 七並べ\n{FIRST}".replace("\n", "\r\n").encode("utf-8-sig"),
        f"# coding: shift_jis\n# 七並べ\n{FIRST}".encode("shift_jis"),
        f"{FIRST}if __name__ == '__main__':\n    input()",
        f"import dataclasses\n@dataclasses.dataclass\nclass Plan:\n    x: 'int'\n{FIRST}",
    ],
)
def test_files_load_as_pupils_save_them(tmp_path, code):
    assert load_fault(write(tmp_path, code)) is None


def test_a_fault_in_a_helper_names_the_helper(tmp_path):
    write(tmp_path, "def best(view):\n    return view.hnad", "tools.py")
    bot = write(tmp_path, "import tools\ndef choose(view, rng):\n    return tools.best(view)")
    assert list(conduct(bot).incidents) == ["tools.py, line 2: return view.hnad"]
