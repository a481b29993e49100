"""Whether the shipped puzzles hold on a fresh seed, at four times the effort that found them.

It looks again at every third puzzle, or with `--all` at every one. The tests prove Win from here.
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from rules_engine import PASS, puzzles
from rules_engine.ai import choose_move, warm_up
from rules_engine.ai.analysis import evaluate
from rules_engine.puzzles import margins
from rules_engine.review import SECOND_EFFORT


def lead(number):
    puzzle = puzzles.load()[number]
    look = evaluate(puzzle.view, random.Random(f"again {puzzle.key}"), 4 * SECOND_EFFORT)
    return margins.lead(look.points, puzzle.solutions)


def main():
    found, rng = puzzles.load(), random.Random(0)
    with ProcessPoolExecutor(2, initializer=warm_up) as pool:
        sample = range(0, len(found), 1 if "--all" in sys.argv else 3)
        leads = list(pool.map(lead, sample, chunksize=10))
    held = sum(gap >= margins.MISTAKE for gap in leads) / len(leads)
    print(f"{held:.1%} of {len(leads)} still lead by a mistake; the least lead is {min(leads):.3f}")
    easy = sum(map(puzzles.easy_solves, found)) / len(found)
    normal = sum(choose_move(p.view, "normal", rng) in p.solutions for p in found) / len(found)
    passes = sum(PASS in puzzle.solutions for puzzle in found) / len(found)
    print(f"Easy solves {easy:.1%} and Normal {normal:.1%}; a pass is right in {passes:.1%}")
    thumb = sum(puzzles.yields_to_the_thumb(p.view, p.solutions) for p in found) / len(found)
    duels, read = sum(p.is_duel for p in found), sum(bool(p.deduction) for p in found)
    print(f"The rule of thumb solves {thumb:.1%}; {duels} are duels and {read} turn on a deduction")
    themes = Counter(puzzle.theme.value for puzzle in found)
    for counts in (themes, Counter(puzzle.preset for puzzle in found)):
        print(", ".join(f"{name} {count}" for name, count in counts.most_common()))
    is_varied = max(easy, passes) <= 1 / 3 and max(themes.values()) <= 0.35 * len(found)
    return 0 if held >= 0.97 and is_varied else 1


if __name__ == "__main__":
    sys.exit(main())
