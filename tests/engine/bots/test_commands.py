import io
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from rules_engine import record
from rules_engine.__main__ import main
from tests.engine.bots.writing import doing, write

ENGINE = [sys.executable, "-m", "rules_engine"]
ENV = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(shlex.split(line)) == status
        out, err = capfd.readouterr()
        return out + err if status else out

    return run


def test_the_arena_hands_over_a_record_that_reproduces_a_fault(tmp_path, run):
    code = """\
        asked = []
        def choose(view, rng):
            asked.append(rng.random())
            print("thinking")
            assert len(asked) < 4, asked
            return rng.choice(view.legal_moves())
    """
    write(tmp_path, code, "my bot.py")
    out = run("arena easy 'my bot.py' --games 4 --jobs 1 --seconds 30")
    fault = re.search(r"my bot.py raised Assert.*\n  my bot.py, line 5: assert len.*", out)[0]
    assert "legal moves:" in out
    assert "thinking" not in out
    again = run(re.search("again: python -m rules_engine (.*)", out)[1], 1)
    assert fault in again
    assert again.count("thinking") == 4


def test_what_cannot_be_run_is_refused_in_a_sentence(tmp_path, run):
    assert "has no bots" in run("league .", 1)
    assert "No such file" in run("league nowhere", 1)
    write(tmp_path, "def choose(", "bad.py")
    assert "bad.py did not load: it raised SyntaxError" in run("arena bad.py", 1)
    assert "cannot write in the folder" in run("arena easy --save bad.py", 1)
    assert "linear cannot play these rules" in run("arena linear --rules pai_qi", 1)
    assert "No such file" in run("try bad.py none.json", 1)


@pytest.mark.thorough
def test_saved_games_are_records_and_the_worst_are_named(tmp_path, run):
    write(tmp_path, "def choose(view, rng):\n    return view.legal_moves()[-1]")
    out = run("arena mybot.py normal --games 4 --jobs 1 --seconds 30 --save games")
    assert len(list(tmp_path.glob("games/deal0001-seat?.json"))) == 4
    named = re.findall(r"scored (\d), Hard (\d) \((.*)\): .* review (.*) --seat (\d)", out)
    assert named
    for points, hards_points, hards_file, file, seat in named:
        own, hard = (record.read(Path(p).read_bytes()) for p in (file, f"games/{hards_file}"))
        assert own.game.dealt == hard.game.dealt
        assert (own.players[int(seat)], hard.players[int(seat)]) == ("mybot.py", "hard")
        assert own.game.points[int(seat)] == int(points) < int(hards_points)
        assert hard.game.points[int(seat)] == int(hards_points)


@pytest.mark.thorough
def test_a_league_gives_one_table_on_any_number_of_cores(tmp_path):
    write(tmp_path, doing("return random.choice(view.legal_moves())"), "random.py")
    write(tmp_path, doing("return set(view.legal_moves()).pop()"), "moves.py")
    write(tmp_path, doing("return set(map(str, view.legal_moves())).pop()"), "texts.py")
    code = "n = 0\ndef choose(view, rng):\n global n\n n += 1\n return view.legal_moves()[n % 3]"
    write(tmp_path, code, "counter.py")
    write(tmp_path, doing("if rng.random() < 0.1: os.abort()"), "crash.py")
    write(tmp_path, "def choose(", "broken.py")

    def league(jobs):
        options = ["--games", "8", "--seconds", "30", "--jobs", jobs, "--save", "games"]
        command = [*ENGINE, "league", ".", *options]
        return subprocess.check_output(command, cwd=tmp_path, env=ENV, text=True)

    out = league("1")
    assert out == league("2")
    assert "Saved 18 games" in out
    assert "counter's worst games against Hard's:" in out
    assert "counter.py, line 5" in (tmp_path / "faults/counter.txt").read_text("utf-8")
    assert "SyntaxError" in (tmp_path / "faults/broken.txt").read_text("utf-8")
    assert len((tmp_path / "league.csv").read_text("utf-8").splitlines()) == 10
    assert (tmp_path / "league.html").read_text("utf-8").count("<circle") == 9


@pytest.mark.thorough
@pytest.mark.parametrize("how", ["Ctrl-C", "Ctrl-C while loading", "killed"])
def test_a_stopped_league_leaves_no_process(tmp_path, how):
    child = "__import__('subprocess').Popen([sys.executable, '-c', 'import time; time.sleep(600)'])"
    code = doing(f"{child}; open('began', 'w'); time.sleep(600)")
    write(tmp_path, code + "choose(None, None)" * ("loading" in how))
    league = subprocess.Popen(
        [*ENGINE, "league", ".", "--seconds", "600", "--jobs", "1"],
        cwd=tmp_path,
        env=ENV,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (tmp_path / "began").exists():
        assert league.poll() is None
        time.sleep(0.05)
    started = psutil.Process(league.pid).children(recursive=True)
    if how == "killed":
        league.kill()
    else:
        os.killpg(league.pid, signal.SIGINT)
    errors = league.communicate(timeout=120)[1]
    assert b"Traceback" not in errors
    assert league.returncode == (-9 if how == "killed" else 130)
    _, alive = psutil.wait_procs(started, timeout=10)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.parametrize("rules", ["joker", "pai_qi", "sjuan"])
def test_a_person_plays_a_whole_game_in_their_own_spelling(tmp_path, monkeypatch, capsys, rules):
    shown, slips = [], ["", "what?", "S7+"]

    def typed(prompt):
        shown.append(capsys.readouterr().out)
        if slips:
            return slips.pop()
        move = re.findall(r"legal moves: (\S+)", "".join(shown))[-1]
        return re.sub("cover:|give:", "", move).replace("pass", "ぱす").replace("H", "ハートの")

    monkeypatch.setattr("builtins.input", typed)
    path = str(write(tmp_path).path)
    assert main(["play", path, "--rules", rules, "--players", "3", "--seed", "1"]) == 0
    assert capsys.readouterr().out.splitlines()[-1].startswith("places: ")
    assert "".join(shown).count("choose from") == 3
    assert not re.search(r"seat [12]: (cover:|give:\w+ to seat [12])", "".join(shown))


@pytest.mark.parametrize("typed", ["", "Quit\n"])
def test_a_person_can_leave(run, monkeypatch, typed):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert run("play easy").endswith("You left the game.\n")
