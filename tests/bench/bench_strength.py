"""How strong the levels are, on seeds that no tuning has used."""

import sys

from rules_engine import PRESETS
from rules_engine.ai.arena import Arena, Pairing

SEED = 20_000
# The player, three rivals, the games, and the least and most points a game.
LINES = [
    ("hard", "linear", 4000, 1.53, 3),
    ("hard", "easy", 2000, 2.62, 3),
    ("hard", "normal", 2000, 1.75, 3),
    ("normal", "easy", 2000, 2.15, 2.45),
]
# A table that is not clear of par after the first sample is played again with the next.
SAMPLES = (48, 240, 1200, 6000)


def headline(arena):
    for player, rivals, games, least, most in LINES:
        pairing = Pairing(player, rivals, seed=SEED)
        result = arena.play(pairing, games)
        met = least <= result.points.mean <= most
        time = f"{1000 * result.seconds_a_choice:.1f} ms a choice"
        print(f"{pairing}: {result.points} (needs {least}), {time}{mark(met)}", flush=True)
        yield met


def every_table(arena, player, rivals):
    print(f"\n{player} against {rivals}: points above the table's mean (games) at 2, 4, 6 players")
    for rules in (*PRESETS, "bridge", "parliament", "badam_satti"):
        cells = []
        for players in (2, 4, 6):
            for attempt, games in enumerate(SAMPLES):
                result = arena.play(Pairing(player, rivals, rules, players, SEED + attempt), games)
                if met := result.edge.mean > result.edge.margin:
                    break
            cells.append(f"{result.edge} ({result.games}){mark(met)}")
            yield met
        print(f"{rules:16}", " | ".join(cells), flush=True)


def mark(met):
    return "" if met else " MISSED"


if __name__ == "__main__":
    with Arena() as arena:
        marks = [
            *headline(arena),
            *every_table(arena, "hard", "normal"),
            *every_table(arena, "normal", "easy"),
        ]
    sys.exit(not all(marks))
