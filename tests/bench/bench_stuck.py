"""The levels where cards are covered or given, on samples fixed beforehand."""

import sys

from rules_engine.ai.arena import Arena, Estimate, Pairing
from tests.bench.bench_strength import SEED, mark

MOST_SECONDS = 0.1  # of processor a choice
# Against the tuned policy at four players: the games, and the least lead.
HEADLINES = {"ristiseiska": (1600, 0.12), "pai_qi": (600, 1.0)}
DEALS = {"ristiseiska": 60, "pai_qi": 40}  # between levels, each played from every seat


def lead(pairing, result):
    """Points over par; at Pai Qi, pips under the rivals' mean."""
    scale = pairing.players / (pairing.players - 1) if pairing.rules == "pai_qi" else 1
    return Estimate(*(scale * figure for figure in result.edge))


def marks(arena):
    for rules, (games, least) in HEADLINES.items():
        result = arena.play(pairing := Pairing("hard", "linear", rules, seed=SEED), games)
        found, seconds = lead(pairing, result), result.seconds_a_choice
        yield (met := found.mean >= least and seconds < MOST_SECONDS)
        time = f"{1000 * seconds:.1f} ms a choice"
        print(f"{pairing}: {found} (needs {least}), {time}{mark(met)}", flush=True)
    for rules, deals in DEALS.items():
        for player, rivals in (("normal", "easy"), ("hard", "normal")):
            for players in (2, 4, 6):
                pairing = Pairing(player, rivals, rules, players, SEED)
                found = lead(pairing, arena.play(pairing, deals * players))
                yield (met := found.mean > found.margin)
                print(f"{pairing}: {found}{mark(met)}", flush=True)


if __name__ == "__main__":
    with Arena() as arena:
        sys.exit(not all(list(marks(arena))))
