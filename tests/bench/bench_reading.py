"""How well Hard reads rivals that are in neither its training nor its styles.

`calibration` and `points` run only those parts.
"""

import math
import random
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial

import numpy as np

from rules_engine import Game, Rules
from rules_engine.ai import choose_move, model, sparring, styles, thumb, warm_up
from rules_engine.ai.analysis import whereabouts
from rules_engine.ai.arena import Estimate
from rules_engine.ai.kernel import linear, policy, wings
from rules_engine.ai.retracing import retrace
from rules_engine.ai.search import Search, policy_scores
from rules_engine.ai.training import linear as training
from rules_engine.ai.training import tables

SEEDS = 9001, 9002, 9003  # of the policies that are tuned afresh
# Few guesses fall in the top fifth, and those of one game stand or fall together.
GAMES, PAIRED_GAMES, ROUNDS = 1000, 100, 120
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
        if rival == "careless":
            rival = "easy" if rng.random() < 0.2 else "thumb"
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


def calibration(pool, rivals, is_held=True, games=GAMES, first=3000):
    for name, rival in rivals.items():
        played = pool.map(partial(guesses, rival), range(first, first + games), chunksize=10)
        stated, counted, true = np.array([row for rows in played for row in rows]).T
        fifths = np.minimum(stated * 5, 4).astype(int)
        gaps = [true[fifths == n].mean() - stated[fifths == n].mean() for n in range(5)]
        loss, counting = (-np.log(each[true == 1]).mean() for each in (stated, counted))
        met = not is_held or (max(map(abs, gaps)) <= 0.05 and loss < counting)
        print(
            f"{name}: true less stated, by fifth: {' '.join(f'{gap:+.3f}' for gap in gaps)} "
            f"({np.sum(fifths == 4)} of {len(stated)} in the top one); "
            f"log loss {loss:.3f} against {counting:.3f}{'' if met else '   MISSED'}",
            flush=True,
        )
        yield met


@cache
def narrow():
    """Hard with only its seven named styles, about equally likely."""
    wide = model.model_for(Game.deal(Rules(), 4).view(0))
    rows = wide.styles[: model.NAMED].copy()
    rows[:, policy.PRIOR] = 0.15, 0.15, 0.15, 0.15, 0.10, 0.15, 0.15
    return replace(wide, styles=rows)


def gain(rival, number):
    """Where the two choose differently, a search that knows the rival's policy values both moves.

    That has far less noise than the results of games. Also each one's processor time.
    """
    gained, seconds = 0, [0, 0]
    for game in positions(rival, number):
        view, chosen = game.view(game.turn), []
        if len(view.legal_moves()) == 1:
            continue
        wide = model.model_for(view)
        for n, expected in enumerate((wide, narrow())):
            began = time.process_time()
            chosen.append(Search(view, expected, random.Random(number)).best())
            seconds[n] += time.process_time() - began
        if chosen[0] != chosen[1]:
            rows = np.stack([wide.styles[0], rival])
            rows[:, policy.PRIOR] = 0, 1
            rows[1, [policy.SHARPNESS, policy.SLIP]] = 12, 0.0005
            judge = Search(view, replace(wide, styles=rows), random.Random(-number), 0.5)
            gained += judge.points(chosen[0]).mean() - judge.points(chosen[1]).mean()
    return gained, *seconds


def points(pool, rivals, least, games=PAIRED_GAMES):
    rows = [
        row
        for n, rival in enumerate(rivals.values())
        for row in pool.map(partial(gain, rival), range(n * games, (n + 1) * games), chunksize=5)
    ]
    gains, wide, seven = zip(*rows, strict=True)
    more, slower = Estimate.of(gains), sum(wide) / sum(seven)
    met = more.mean >= least and slower <= 2
    print(
        f"against {', '.join(rivals)}: {more} points a game more than with seven styles, over "
        f"{len(rows)} games, in {slower:.2f} times the time{'' if met else '   MISSED'}"
    )
    return met


if __name__ == "__main__":
    parts, marks = sys.argv[1:] or ["calibration", "points"], []
    with ProcessPoolExecutor(2, initializer=warm_up) as pool:
        tuned = {f"tuned {n}": style for n, style in enumerate(pool.map(tuned_afresh, SEEDS), 1)}
        if "calibration" in parts:
            marks += calibration(pool, {"Normal": "normal", "the rule of thumb": "thumb"} | tuned)
            loose = {"Easy": "easy", "the rule of thumb, one move in five at random": "careless"}
            marks += calibration(pool, loose, is_held=False)
        if "points" in parts:
            marks.append(points(pool, tuned, 0.01))
            own = {"linear": sparring._style("linear", standard=True)}
            marks.append(points(pool, own, -0.005))
    sys.exit(not all(marks))
