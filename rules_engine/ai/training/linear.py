"""Tuning the linear policy by an evolution strategy, in play against itself."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rules_engine.ai.kernel.machine import FloatArray, IntArray
from rules_engine.ai.kernel.playout import ANY_MOVE, STYLE, play_out
from rules_engine.ai.styles import WEIGHT_NAMES, linear_style
from rules_engine.ai.training.tables import dealt, standard

PAIRS = 16  # of opposite changes, tried on the same deals
DEALS = 1000
SPREAD = 0.2
STEP = 0.12
OVERLOOKED = 0.3

FIRST_GUESS = {
    "play_own_behind": 0.3,
    "play_needed": 1.0,
    "play_gift": -0.5,
    "play_next_is_own": 0.5,
    "pass": -0.7,
    "pass_last_free": -1.0,
    "pass_unlimited": -3.0,
    "hold_needed": -0.1,
    "joker": -3.0,
    "joker_late": 8.0,
    "bridge": 3.0,
}
NOT_IN_STANDARD = ("pass_unlimited", "joker", "joker_late", "bridge")
_NO_NETWORK = np.zeros((1, 1), np.float32)


def tune(
    start: dict[str, float], tables: IntArray, rounds: Iterable[float], rng: np.random.Generator
) -> dict[str, float]:
    """Each of `rounds` is the share of the work done by then."""
    weights = np.array([start.get(name, 0.0) for name in WEIGHT_NAMES])
    # A style is linear in its weights, so one product builds it.
    units = np.stack([linear_style({name: 1}) for name in WEIGHT_NAMES])
    tuned = tune_any(units, weights, tables, rounds, rng)
    return dict(zip(WEIGHT_NAMES, tuned.tolist(), strict=True))


def tune_a_rival(rounds: int, rng: np.random.Generator) -> dict[str, float]:
    """Good play at Standard by someone who overlooks some of the features."""
    names = [name for name in WEIGHT_NAMES if name not in NOT_IN_STANDARD]
    seen = [name for name in names if name == "pass" or rng.random() > OVERLOOKED]
    start = np.array([FIRST_GUESS.get(name, 0.0) + 0.3 * rng.normal() for name in seen])
    units = np.stack([linear_style({name: 1}) for name in seen])
    tuned = tune_any(units, start, standard(), (n / rounds for n in range(rounds)), rng)
    return dict(zip(seen, tuned.round(3).tolist(), strict=True))


def tune_any(
    units: FloatArray,
    weights: Any,
    tables: IntArray,
    rounds: Iterable[float],
    rng: np.random.Generator,
) -> Any:
    """Weights for any features, each given as the style that has that feature alone."""
    for done in rounds:
        worlds = dealt(tables, DEALS, rng)
        worlds[:, STYLE] = 1
        changes = rng.normal(size=(PAIRS, len(weights)))
        tried = np.vstack([weights, weights + SPREAD * changes, weights - SPREAD * changes])
        rival, *candidates = np.einsum("cw,ws->cs", tried.astype(np.float32), units)
        scores = np.array([_score(worlds, [rival, candidate]) for candidate in candidates])
        gains = scores[:PAIRS] - scores[PAIRS:]
        direction = gains @ changes / (np.linalg.norm(gains) + 1e-9)
        weights += STEP * (1.02 - done) * direction / 2
    return weights


def _score(worlds: IntArray, styles: Sequence[FloatArray]) -> float:
    payoffs = np.empty(len(worlds), np.float32)
    play_out(worlds, ANY_MOVE, 0, np.stack(styles), _NO_NETWORK, payoffs)
    return float(payoffs.mean())
