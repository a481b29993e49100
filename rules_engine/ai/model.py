"""The styles that Hard expects of its rivals, and the one that it plays itself."""

from __future__ import annotations

import random
from dataclasses import dataclass
from functools import cache

import numpy as np

from rules_engine.ai import styles, weights
from rules_engine.ai.kernel import policy
from rules_engine.ai.kernel.machine import FloatArray
from rules_engine.view import View

SHARP, STUBBORN, EAGER = 1, 4, 5  # the numbers of three of the linear styles below
NAMED = 7  # those listed there; the rest are other people's ways of playing well
OTHERS_SHARE = 0.5


@dataclass(frozen=True)
class Model:
    styles: FloatArray
    network: FloatArray
    own_style: int = 0
    is_blind: bool = False  # it counts cards, and reads nothing into anyone's moves

    @property
    def priors(self) -> list[float]:
        return [float(prior) for prior in self.styles[:, policy.PRIOR]]


def model_for(view: View, rivals: int | None = None) -> Model:
    """With `rivals`, every rival is taken to play that one of the styles."""
    model = _model(weights.is_standard(view))
    if rivals is None:
        return model
    rows = model.styles[[model.own_style, rivals]]
    rows[:, policy.PRIOR] = 0, 1
    return Model(rows, model.network)


@cache
def _model(standard: bool) -> Model:
    tuned = weights.shipped().linear(standard)
    expected = [
        # The style, then its sharpness, slip and prior.
        (styles.network_style(), 1.0, 0.04, 0.15),
        (styles.linear_style(tuned), 8.0, 0.001, 0.15),
        (styles.linear_style(tuned, wobble=1.5), 2.0, 0.02, 0.15),
        (styles.linear_style(tuned, wobble=4), 0.6, 0.08, 0.15),
        (styles.linear_style(tuned, styles.STUBBORN), 1.0, 0.04, 0.10),
        (styles.eager_style(tuned, wobble=3), 0.6, 0.04, 0.15),
        (styles.random_style(), 1.0, 0.004, 0.15),
    ]
    others = _other_players(standard)
    expected = [(a, b, c, prior * (1 - OTHERS_SHARE)) for a, b, c, prior in expected]
    expected += [(*row, OTHERS_SHARE / len(others)) for row in others]
    rows = np.stack([row[0] for row in expected])
    rows[:, [policy.SHARPNESS, policy.SLIP, policy.PRIOR]] = [row[1:] for row in expected]
    return Model(rows, weights.shipped().network)


def _other_players(standard: bool) -> list[tuple[FloatArray, float, float]]:
    """Each with its sharpness and slip. A rival's moves then choose among whole sets of weights."""
    rng, tuned = random.Random(0), weights.shipped().linear(standard)
    # The rivals were tuned at Standard, and take what it lacks from the general policy.
    lacking = {name: tuned[name] for name in ("pass_unlimited", "joker", "joker_late", "bridge")}
    rows = []
    for n, rival in enumerate(weights.rivals()):
        varied = {name: weight * rng.gauss(1, 0.5) for name, weight in rival.items()}
        rows.append((styles.linear_style(rival | lacking, wobble=0.3), 3.5, 0.01))
        if n % 2:
            patience = rng.uniform(0, 8)
            rows.append((styles.linear_style(varied | lacking, patience, wobble=1), 1.5, 0.03))
        else:  # as many people do, this one holds back only on a whim
            whim = rng.uniform(0.005, 0.06)
            rows.append((styles.eager_style(rival | lacking, wobble=1), 2.0, whim))
        # And this one passes whenever the best play looks poor, whatever passes are left.
        plays = {name: weight for name, weight in varied.items() if name.startswith("play_")}
        careful = styles.linear_style(plays | lacking, rng.uniform(-0.5, 1.5), wobble=0.5)
        rows.append((careful, 3.0, 0.02))
    return rows
