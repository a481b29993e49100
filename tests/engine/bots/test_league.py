import csv
import io
from collections import Counter
from itertools import combinations

import pytest
from bs4 import BeautifulSoup

from rules_engine.ai.arena import Estimate
from rules_engine.bots import reports, tables
from rules_engine.bots.bot import Bot
from rules_engine.bots.entries import enter
from rules_engine.bots.league import League, Standing
from rules_engine.bots.referee import Conduct, Played
from tests.engine.bots.writing import FIRST, write


@pytest.mark.parametrize(("entrants", "players"), [(33, 4), (8, 2), (7, 3), (4, 6), (12, 6)])
def test_everyone_plays_every_seat_of_every_deal_and_meets_all_evenly(entrants, players):
    fixtures = League(tuple(map(str, range(entrants))), players=players).fixtures(200)
    sat = Counter((f.deal, seat, n) for f in fixtures for seat, n in enumerate(f.entrants))
    assert set(sat.values()) == {1}
    assert len(sat) == -(-200 // players) * players * entrants
    met = Counter(pair for f in fixtures for pair in combinations(sorted(f.entrants), 2))
    meetings = [met[pair] for pair in combinations(range(entrants), 2)]
    assert max(meetings) - min(meetings) <= max(2, min(meetings) // 20)


def test_the_table_ranks_by_points_and_takes_margins_over_deals():
    league = League(("normal", "better", "twin"), players=2)

    def points(entrant, deal):
        return deal % 2 + (entrant == 1)

    results = {
        f: Played(tuple(points(n, f.deal) for n in f.entrants), (1, 2), (Conduct(1, 0, 1),) * 2, "")
        for f in league.fixtures(40)
    }
    table = league.standings(results)
    assert [(line.rank, line.player, line.against_normal) for line in table] == [
        (1, "better", "ahead"),
        (2, "normal", ""),
        (2, "twin", "too close"),
    ]
    assert table[0].points == Estimate.of([1, 2] * 10)
    assert (table[0].games, table[0].firsts, table[0].conduct.faults) == (40, 20, 40)


def test_a_folder_is_entered_as_pupils_fill_it(tmp_path):
    for name in ("hard.py", "山田 太郎.PY", "=cmd.py", "._junk.py", "late.py.txt", "notes.txt"):
        write(tmp_path, FIRST, name)
    write(tmp_path, f"import random\nassert random.choice\n{FIRST}", "random.py")
    write(tmp_path, f"import os, tools\nassert tools.X\n{FIRST}", "mio.py")
    write(tmp_path, "X = 1", "tools.py")
    write(tmp_path, "def chose(view, rng): pass", "typo.py")
    entries, others = enter(tmp_path, 1)
    assert {bot.name: bot.is_broken for bot in entries} == {
        **dict.fromkeys(["=cmd", "hard.py", "mio", "random", "山田 太郎"], False),
        "typo": True,
    }
    assert others == ["late.py.txt", "tools.py"]


@pytest.mark.parametrize("margin", [0.1, 0, float("inf")])
def test_names_stay_text_in_the_spreadsheet_and_on_the_page(tmp_path, margin):
    names = ["=1+1", "007", "<img src=x>$rows", "山田, 太郎"]
    points = Estimate(-1.5, margin)
    table = [
        Standing(1, player, 10, 40, points, points, 3, Conduct(faults=2))
        for player in (*(Bot(tmp_path, name) for name in names), "normal")
    ]
    rows = list(csv.DictReader(io.StringIO(tables.as_csv(table).removeprefix("\ufeff"))))
    assert [row["name"] for row in rows] == ["'=1+1", "'007", *names[2:], "normal"]
    assert (rows[0]["points"], rows[0]["faults"]) == ("-1.500", "2")
    page = BeautifulSoup(tables.as_page(table, "<b>3A", "about"), "html.parser")
    assert [cell.text for cell in page.select("tbody th")] == [*names, "normal"]
    assert page.h1.text == "<b>3A"
    assert not page.select("[src], [href], script")
    assert all(0 <= float(dot["cx"][:-1]) <= 100 for dot in page.select("circle"))


def test_another_file_is_never_overwritten(tmp_path):
    kept = [reports.keep(tmp_path / "a.json", text) for text in ("one", "two", "one", "two")]
    assert [path.name for path in kept] == ["a.json", "a_2.json"] * 2
    assert [path.read_text() for path in kept] == ["one", "two"] * 2
