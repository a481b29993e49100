"""What a bot's own process costs in the arena, and how long a class's league takes."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.bench.bench_strength import mark

GAMES, MOST_TIMES_NORMAL = 2000, 2
BOTS, GAMES_EACH, MOST_SECONDS = 30, 200, 300
TEN_LINES = """\
def reach(view, card):
    beyond = view.layout.beyond(card)
    return max((n for n, c in enumerate(beyond, 1) if c in view.hand), default=0)

def choose(view, rng):
    plays = [move for move in view.plays if move.card]
    if not plays or rng.random() < {slips}:
        return rng.choice(view.legal_moves())
    best = max(plays, key=lambda move: reach(view, move.card))
    return best if reach(view, best.card) else view.legal_moves()[-1]
"""


def timed(*arguments):
    began = time.perf_counter()
    command = [sys.executable, "-m", "rules_engine", *map(str, arguments)]
    out = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    assert "were faults" not in out, out
    return time.perf_counter() - began


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for n in range(BOTS):
            Path(folder, f"bot{n}.py").write_text(TEN_LINES.format(slips=n / BOTS))
        normal = timed("arena", "normal", "normal", "--games", GAMES)
        bot = timed("arena", Path(folder, "bot0.py"), "normal", "--games", GAMES)
        is_quick = bot < MOST_TIMES_NORMAL * normal
        print(f"{GAMES} games against Normal: Normal {normal:.1f} s, a bot {bot:.1f} s", end="")
        print(f", {bot / normal:.2f} times as long{mark(is_quick)}", flush=True)
        league = timed("league", folder, "--games", GAMES_EACH)
        print(f"{BOTS} bots, {GAMES_EACH} games each: {league:.0f} s{mark(league < MOST_SECONDS)}")
    sys.exit(not (is_quick and league < MOST_SECONDS))
