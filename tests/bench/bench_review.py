"""Whether a review means something: weaker play is marked more, and two seeds agree."""

import random
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from rules_engine import Game, Rules
from rules_engine.ai import choose_move, warm_up
from rules_engine.review import Mark, review

DEALS = int(sys.argv[1]) if len(sys.argv) > 1 else 40
LEVELS = ("easy", "normal", "hard")
SERIOUS = (Mark.MISTAKE, Mark.BLUNDER)


def reviewed(level, deal):
    """One seat of `level` against three Normal. Only Easy blunders enough to compare seeds."""
    rng, seat = random.Random(deal), deal % 4
    game = Game.deal(Rules(), 4, rng)
    while not game.is_over:
        player = level if game.turn == seat else "normal"
        game = game.play(choose_move(game.view(game.turn), player, rng))
    started = time.process_time()
    first = review(game, seat)
    seconds = time.process_time() - started
    again = review(game, seat, seed=1) if level == "easy" else None
    return first, seconds, again


def interval(values):
    return statistics.mean(values), 1.96 * statistics.stdev(values) / len(values) ** 0.5


def marked(found, marks):
    return {verdict.number for verdict in found.verdicts if verdict.mark in marks}


def main():
    warm_up()
    with ProcessPoolExecutor(2, initializer=warm_up) as pool:
        runs = {level: list(pool.map(reviewed, [level] * DEALS, range(DEALS))) for level in LEVELS}

    print(f"{DEALS} deals a level; means a game, with 95% intervals\n")
    print("| Level | Inaccuracies | Mistakes | Blunders | All marks | Accuracy | CPU seconds |")
    print("|---|---|---|---|---|---|---|")
    totals = {}
    for level, rows in runs.items():
        found = [first for first, *_ in rows]
        totals[level] = [len(marked(one, list(Mark))) for one in found]
        cells = [
            level.title(),
            *(f"{statistics.mean(one.count(mark) for one in found):.2f}" for mark in Mark),
            "{:.2f} ± {:.2f}".format(*interval(totals[level])),
            "{:.0f} ± {:.0f}".format(*interval([one.accuracy for one in found if one.choices])),
            f"{statistics.mean(row[1] for row in rows):.1f} (most {max(r[1] for r in rows):.1f})",
        ]
        print("|", " | ".join(cells), "|")

    # Each seed's blunders, as the other seed saw them.
    pairs = [pair for a, _, b in runs["easy"] for pair in ((a, b), (b, a))]
    blunders = [(marked(one, [Mark.BLUNDER]), other) for one, other in pairs]
    total = sum(len(mine) for mine, _ in blunders)
    same = sum(len(mine & marked(other, [Mark.BLUNDER])) for mine, other in blunders)
    near = sum(len(mine & marked(other, SERIOUS)) for mine, other in blunders)
    print(f"\nOf {total} blunders flagged in Easy's games by one of two seeds, the other seed")
    print(f"calls {same} blunders too, and {near} at least mistakes.")

    def clearly_more(weaker, stronger):
        gap, margin = interval(
            [a - b for a, b in zip(totals[weaker], totals[stronger], strict=True)]
        )
        print(f"{weaker} gets {gap:.2f} ± {margin:.2f} more marks a game than {stronger}")
        return gap > margin

    met = [clearly_more("easy", "normal"), clearly_more("normal", "hard"), same > 0.7 * total]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
