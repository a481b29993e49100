"""The styles that Hard expects of its rivals, and the one that it plays itself."""

import random
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from rules_engine.ai import styles, weights
from rules_engine.ai.kernel import policy
from rules_engine.ai.kernel.machine import FloatArray
from rules_engine.view import View

SHARP, STUBBORN, EAGER = 1, 4, 5  # the numbers of three of the linear styles below
OTHERS_SHARE = 0.72
VARIANTS = 6  # of each tuned rival
# Sharpness, slip and wobble.
STEADY, VAGUE, CARELESS = (10, 0.002, 0.3), (1.5, 0.03, 1), (5, 0.2, 0.3)
OVERLOOKED = 0.4  # the chance that a variant misses each of the ideas below
HOW_MANY_IT_FREES = ("play_gift", "play_beyond_own", "pressed_gift")
HOW_FAR_OFF = ("play_needed", "play_gap", "pressed_needed")
HOW_MANY_ARE_OWN = ("play_own_behind", "play_own_run", "play_own_end", "play_frees_nobody")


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
        (styles.network_style(), 1.0, 0.04, 0.03),
        (styles.linear_style(tuned), 8.0, 0.001, 0.08),
        (styles.linear_style(tuned, wobble=1.5), 2.0, 0.02, 0.02),
        (styles.linear_style(tuned, wobble=4), 0.6, 0.08, 0.01),
        (styles.linear_style(tuned, styles.STUBBORN), 1.0, 0.04, 0.02),
        (styles.eager_style(tuned, wobble=3), 0.6, 0.04, 0.02),
        (styles.random_style(), 1.0, 0.004, 0.10),
    ]
    others = _other_players(standard)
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
    for rival, n in product(weights.rivals(), range(VARIANTS)):
        taste = _varied(rival, rng) | lacking
        sharpness, slip, wobble = rng.choices((STEADY, VAGUE, CARELESS), (16, 3, 1))[0]
        if n % 3 == 0:  # this one holds back whenever it can, as the tuned rivals do
            style = styles.linear_style(taste, rng.uniform(0, 12), wobble)
            sharpness = min(sharpness, 4)
        elif n % 3 == 1:  # this one only on a whim
            style = styles.eager_style(_homely(taste, rng), wobble)
            slip = max(slip, rng.uniform(0, 0.04))
        else:  # and this one when the best play looks poor
            style = styles.linear_style(_homely(taste, rng) | lacking, rng.uniform(-1, 1), wobble)
        rows.append((style, sharpness, slip))
    return rows


def _varied(rival: dict[str, float], rng: random.Random) -> dict[str, float]:
    """Tuned rivals all play much alike, and real ones have blind spots."""
    taste = {name: weight * rng.gauss(1, 0.5) for name, weight in rival.items()}
    for idea in (HOW_MANY_IT_FREES, HOW_FAR_OFF, HOW_MANY_ARE_OWN):
        if rng.random() < OVERLOOKED:
            taste |= dict.fromkeys(idea, 0)
    if not any(map(taste.get, HOW_MANY_IT_FREES)):
        taste["play_only_gift"] = -rng.uniform(2, 4)  # every gift is as bad as another
    return taste


def _homely(taste: dict[str, float], rng: random.Random) -> dict[str, float]:
    """One who ignores the rivals' passes, and may head for their own far cards."""
    own = {name: w for name, w in taste.items() if not name.startswith(("pass", "hold", "pressed"))}
    return own | ({"play_needed": rng.uniform(1, 2), "play_gap": 0} if rng.random() < 0.4 else {})
