"""The styles that Hard expects of its rivals, and the one that it plays itself."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np

from rules_engine.ai import styles, weights
from rules_engine.ai.kernel import policy
from rules_engine.ai.kernel.machine import FloatArray
from rules_engine.view import View

SHARP, STUBBORN, EAGER = 1, 4, 5  # the numbers of three of the linear styles below


@dataclass(frozen=True)
class Model:
    styles: FloatArray
    network: FloatArray
    own_style: int = 0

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
    rows = np.stack([row[0] for row in expected])
    rows[:, [policy.SHARPNESS, policy.SLIP, policy.PRIOR]] = [row[1:] for row in expected]
    return Model(rows, weights.shipped().network)
