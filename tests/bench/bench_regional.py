"""The levels under the British and Indian rules, on samples fixed beforehand."""

import sys

from rules_engine.ai.arena import Arena, Pairing
from tests.bench.bench_strength import SEED, mark

GAMES = 1200

if __name__ == "__main__":
    marks = []
    with Arena() as arena:
        for player, rivals in (("normal", "easy"), ("hard", "normal")):
            for rules in ("parliament", "badam_satti"):
                pairing = Pairing(player, rivals, rules, seed=SEED)
                edge = arena.play(pairing, GAMES).edge
                marks.append(edge.mean > edge.margin)
                print(f"{pairing}: {edge} above the table's mean{mark(marks[-1])}", flush=True)
    sys.exit(not all(marks))
