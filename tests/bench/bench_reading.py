"""How well Hard reads rivals that are in neither its training nor its styles."""

import math
import random
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from rules_engine import Game, Rules
from rules_engine.ai import choose_move, model, sparring, styles, thumb, warm_up
from rules_engine.ai.analysis import whereabouts
from rules_engine.ai.kernel import linear, policy, wings
from rules_engine.ai.retracing import retrace
from rules_engine.ai.search import policy_scores
from rules_engine.ai.training import linear as training
from rules_engine.ai.training import tables

SEEDS = 9001, 9002, 9003  # of the policies that are tuned afresh
# Few guesses fall in the top fifth, and those of one game stand or fall together.
GAMES, ROUNDS = range(3000, 4000), 120
KEPT = "pass pass_last_free pass_own_cards pass_lead pass_rival_pressed pass_rival_stuck pass_duel"


def other_features(rng):
    """By how far away one's last card is and how much lies behind, unlike Hard's own features."""

    def of_a_wing(wing):
        spots = styles._spots(wing)
        own = [n for n, is_own in enumerate(spots[1:], 1) if is_own]
        far = max(own, default=0)
        return {
            (linear.PLAY, "furthest"): math.sqrt(far),
            (linear.PLAY, "strangers"): (far - len(own)) ** 2 / 3,
            (linear.PLAY, "nearest"): 1 / min(own) if own else 0,
            (linear.PLAY, "behind"): math.sqrt(len(spots[1:])) * (not own),
            (linear.PLAY, "has_own"): bool(own),
            (linear.PRESSED, "opens"): spots[1:2] == [False],
            (linear.PRESSED, "furthest"): far / 2,
            (linear.HOLD, "may_play"): spots[:1] == [True],
            (linear.HOLD, "stuck_behind"): math.sqrt(far) * (spots[:1] == [False]),
            (linear.HOLD, "leads_home"): spots[:1] == [True] and far > len(own),
        }

    units = defaultdict(lambda: np.zeros(policy.STYLE_SIZE, np.float32))
    for wing in range(wings.WINGS):
        for (start, name), value in of_a_wing(wing).items():
            units[start, name][start + wing] = value
    terms = [name for name in KEPT.split() if name == "pass" or rng.random() < 0.8]
    first, *others = units.values()
    chosen = [first, *(unit for unit in others if rng.random() < 0.7)]
    return np.stack([*chosen, *(styles.linear_style({name: 1}) for name in terms)])


def tuned_afresh(seed):
    rng = np.random.default_rng(seed)
    units = other_features(rng)
    start = 0.3 * rng.normal(size=len(units)) + np.eye(len(units))[0]
    done = (n / ROUNDS for n in range(ROUNDS))
    return training.tune_any(units, start, tables.standard(), done, rng).astype(np.float32) @ units


def move_of(rival, view, rng):
    if isinstance(rival, str):
        return thumb.choose(view) if rival == "thumb" else choose_move(view, rival, rng)
    if len(view.legal_moves()) == 1:
        return view.legal_moves()[0]
    scores = policy_scores(retrace(view).states[-1], rival, model.model_for(view).network)
    return max(scores, key=scores.get)


def positions(rival, number):
    """Each turn of one seat, which plays as Hard's network does."""
    rng = random.Random(f"reading {number}")
    game, me = Game.deal(Rules(), 4, rng), number % 4
    while not game.is_over and game.hands[me]:
        view = game.view(game.turn)
        if game.turn == me:
            yield game
        game = game.play(
            sparring.choose(view, "network") if game.turn == me else move_of(rival, view, rng)
        )


def guesses(rival, number):
    """The stated chance, that by counting, and the truth, at every third turn."""
    rows = []
    for game in list(positions(rival, number))[number % 3 :: 3]:
        view = game.view(game.turn)
        others = [n for n in view.still_playing if n != game.turn]
        total = sum(view.seats[n].cards for n in others)
        for card, chances in whereabouts(view, random.Random(number)).items():
            if len(others) > 1:
                rows += [
                    (chances[n], view.seats[n].cards / total, card in game.hands[n]) for n in others
                ]
    return rows


def calibration(pool, rivals):
    for name, rival in rivals.items():
        played = pool.map(partial(guesses, rival), GAMES, chunksize=10)
        stated, counted, true = np.array([row for rows in played for row in rows]).T
        fifths = np.minimum(stated * 5, 4).astype(int)
        gaps = [true[fifths == n].mean() - stated[fifths == n].mean() for n in range(5)]
        loss, counting = (-np.log(each[true == 1]).mean() for each in (stated, counted))
        met = max(map(abs, gaps)) <= 0.05 and loss < counting
        print(
            f"{name}: true less stated, by fifth: {' '.join(f'{gap:+.3f}' for gap in gaps)} "
            f"({np.sum(fifths == 4)} of {len(stated)} in the top one); "
            f"log loss {loss:.3f} against {counting:.3f}{'' if met else '   MISSED'}",
            flush=True,
        )
        yield met


if __name__ == "__main__":
    with ProcessPoolExecutor(2, initializer=warm_up) as pool:
        tuned = {f"tuned {n}": style for n, style in enumerate(pool.map(tuned_afresh, SEEDS), 1)}
        marks = [*calibration(pool, {"Normal": "normal", "the rule of thumb": "thumb"} | tuned)]
    sys.exit(not all(marks))
