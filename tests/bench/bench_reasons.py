"""Whether the review's reasons are true, and how many errors get one. `--show` prints thirty."""

import os
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import django

from rules_engine import Game
from rules_engine.ai import choose_move, warm_up
from rules_engine.contrast import Fact, contrast
from rules_engine.review import Mark, judge
from tests.engine.facts import is_true
from tests.engine.random_games import KERNEL_PRESETS

GAMES_A_PRESET, LEAST_ERRORS, LEAST_EXPLAINED = 7, 500, 0.85
LEVELS = "easy", "normal", "easy", "normal"
STRAY = 0.05  # how often a seat makes any legal move, since people also pass needlessly


def errors_in(name):
    rng, found = random.Random(name), []
    game = Game.deal(KERNEL_PRESETS[name.split()[0]], len(LEVELS), rng)
    while not game.is_over:
        view, moves = game.view(game.turn), game.legal_moves()
        move = (
            rng.choice(moves) if rng.random() < STRAY else choose_move(view, LEVELS[game.turn], rng)
        )
        if len(moves) > 1 and (verdict := judge(view, move)).mark:
            found.append((game, verdict))
        game = game.play(move)
    return found


def show(errors):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from games.coach.remarks import Remark

    for game, verdict in random.Random(0).sample(errors, 30):
        view = game.view(game.turn)
        print(f"\n{game.rules.preset_name}: {sorted(view.hand)}, open {sorted(view.layout.open)}")
        print({str(move): round(points, 2) for move, points in verdict.points.items()})
        print(*Remark(verdict, view, "ABCD").shown)


def main():
    games = [f"{preset} bench {n}" for preset in KERNEL_PRESETS for n in range(GAMES_A_PRESET)]
    with ProcessPoolExecutor(2, initializer=warm_up) as pool:
        errors = [error for found in pool.map(errors_in, games) for error in found]
    false, themes, serious = 0, Counter(), []
    for game, verdict in errors:
        view, right = game.view(game.turn), verdict.right
        # A question names whichever of the better moves was found.
        for n, better in enumerate(right):
            found = contrast(view, verdict.played, (better, *right[:n], *right[n + 1 :]))
            false += not is_true(game, verdict.played, better, found)
        themes[verdict.theme.value] += 1
        if verdict.mark is not Mark.INACCURACY:
            serious.append(contrast(view, verdict.played, right).fact is not Fact.SUBTLE)
    print(f"{len(errors)} marked errors in {len(games)} games; {false} false statements")
    print(f"{sum(serious)} of {len(serious)} mistakes and blunders get a reason")
    print(", ".join(f"{theme} {count}" for theme, count in themes.most_common()))
    if "--show" in sys.argv:
        show(errors)
    is_explained = sum(serious) >= LEAST_EXPLAINED * len(serious)
    return 0 if len(errors) >= LEAST_ERRORS and not false and is_explained else 1


if __name__ == "__main__":
    sys.exit(main())
