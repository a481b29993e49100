"""Whole games a second on one core, in the kernel and in the readable engine."""

import random
import sys
import time

import numpy as np

from rules_engine import Game, Rules
from rules_engine.ai import choose_move, styles
from rules_engine.ai.kernel.playout import ANY_MOVE, EVERYONE, play_out
from rules_engine.ai.training import tables
from rules_engine.ai.weights import shipped

FLOOR = 400_000


def best_rate(games, run):
    """The best of several runs, since other work on the machine only ever slows one down."""

    def seconds():
        began = time.process_time()
        run()
        return time.process_time() - began

    return games / min(seconds() for _ in range(15))


def kernel_rate(style):
    worlds = tables.dealt(tables.standard(), 20_000, np.random.default_rng(0))
    payoffs, network = np.empty(len(worlds), np.float32), shipped().network
    return best_rate(
        len(worlds), lambda: play_out(worlds, ANY_MOVE, EVERYONE, style[None], network, payoffs)
    )


def readable_games(count=20):
    rng = random.Random(0)
    for _ in range(count):
        game = Game.deal(Rules(), 4, rng)
        while not game.is_over:
            game = game.play(choose_move(game.view(game.turn), "easy", rng))


if __name__ == "__main__":
    readable = best_rate(20, readable_games)
    linear = kernel_rate(styles.linear_style(shipped().standard))
    network = kernel_rate(styles.network_style())
    print(f"readable engine, Easy: {readable:,.0f} games a second")
    print(f"kernel, linear policy: {linear:,.0f} ({linear / readable:,.0f}×; needs {FLOOR:,})")
    print(f"kernel, network: {network:,.0f} ({network / readable:,.0f}×)")
    sys.exit(linear < FLOOR)
