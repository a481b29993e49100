import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.engine.samples import TEXT, changed

ROOT = Path(__file__).parents[2]


def run(*args, console="utf-8"):
    return subprocess.run(
        [sys.executable, "-m", "rules_engine", *args],
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": console},
        capture_output=True,
        encoding=console,
        check=False,
    )


@pytest.fixture
def check(tmp_path):
    def check(text, **options):
        path = tmp_path / "game.json"
        path.write_text(text, "utf-8")
        return run("check", path, **options)

    return check


def test_a_finished_game_ends_with_its_places(check):
    done = check(TEXT)
    assert done.returncode == 0
    assert done.stdout.splitlines() == [
        "rules: standard",
        "players: Mio, 美緒, CPU1, CPU2",
        "moves: 52",
        "places: 2 1 3 4",
    ]


def test_an_unfinished_game_is_legal_and_says_so(check):
    done = check(changed(moves=["D6"]))
    assert done.returncode == 0
    assert done.stdout.splitlines()[-1] == "legal but unfinished: seat 3 is to move"


@pytest.mark.parametrize(("console", "card"), [("utf-8", "♦9"), ("cp1252", "D9")])
def test_a_bad_record_fails_with_one_line_on_any_console(check, tmp_path, console, card):
    done = check(changed(moves=["D9"]), console=console)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"{tmp_path / 'game.json'}: move 1: {card} is not playable\n"


def test_a_name_that_the_console_cannot_show_is_escaped(check):
    done = check(TEXT, console="ascii")
    assert done.returncode == 0
    assert "Mio, \\u7f8e\\u7dd2" in done.stdout


def test_an_oversized_file_is_refused(check):
    assert "larger than 256 KB" in check(TEXT + " " * 300_000).stderr


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_opened_fails_with_one_line(tmp_path, name):
    done = run("check", tmp_path / name)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert line.startswith(f"{tmp_path / name}: ")


def test_no_command_prints_the_usage():
    done = run()
    assert done.returncode == 2
    assert done.stderr.startswith("usage: python -m rules_engine")
