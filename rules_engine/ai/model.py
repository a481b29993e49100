"""Hard's trained weights, and the styles that it expects of its rivals."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np

from rules_engine.ai import styles
from rules_engine.ai.kernel import policy
from rules_engine.ai.kernel.machine import FloatArray
from rules_engine.ai.kernel.network import ROWS
from rules_engine.ai.kernel.vectors import WIDTH

LINEAR = {
    "play_own_behind": 0.3, "play_needed": 1, "play_gift": -0.5, "play_next_is_own": 0.5,
    "pass": -0.7, "pass_last_free": -1, "pass_unlimited": -5, "hold_needed": -0.1,
    "joker": -3, "joker_late": 8, "bridge": 3,
}  # fmt: skip


@dataclass(frozen=True)
class Model:
    styles: FloatArray
    network: FloatArray
    own_style: int

    @property
    def priors(self) -> list[float]:
        return [float(prior) for prior in self.styles[:, policy.PRIOR]]


@cache
def shipped() -> Model:
    rows = np.stack(
        [styles.linear_style(LINEAR), styles.eager_style(LINEAR), styles.random_style()]
    )
    rows[:, policy.SHARPNESS], rows[:, policy.SLIP], rows[:, policy.PRIOR] = 1.5, 0.05, 1 / 3
    return Model(rows, np.zeros((ROWS, WIDTH), np.float32), 0)
