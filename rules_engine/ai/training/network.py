"""Training the network by policy gradient, against a mixed pool of rivals."""

from collections.abc import Iterable, Sequence

import numpy as np

from rules_engine.ai import styles
from rules_engine.ai.kernel.machine import FloatArray, IntArray
from rules_engine.ai.kernel.network import OUTPUT, ROWS
from rules_engine.ai.kernel.playout import LUCK, STYLE
from rules_engine.ai.kernel.selfplay import MEMORY_SIZE, MOST_CHOICES, TRIES, practise
from rules_engine.ai.kernel.vectors import WIDTH, aligned
from rules_engine.ai.training.tables import dealt

DEALS = 1500  # to a step
RATE = 0.004
DECAY = 0.02  # of the weights, times the rate; it keeps rarely seen features near zero
FIRST_CURIOSITY, LAST_CURIOSITY = 0.03, 0.004


def untrained(rng: np.random.Generator) -> FloatArray:
    network = rng.normal(0, 0.03, (ROWS, WIDTH))
    network[OUTPUT : OUTPUT + 5] += rng.normal(0, 0.2, WIDTH)
    return aligned(network)


def train(
    network: FloatArray,
    linears: Sequence[dict[str, float]],
    tables: IntArray,
    steps: Iterable[float],
    rng: np.random.Generator,
) -> None:
    """Improve `network` in place, with Adam. Each of `steps` is the share of the work done."""
    rivals, shares = _pool(linears, rng)
    memory = np.empty((TRIES * MOST_CHOICES, MEMORY_SIZE), np.int64)
    gradient, mean, square = (aligned(np.zeros_like(network)) for _ in range(3))
    for step, done in enumerate(steps, 1):
        worlds = dealt(tables, DEALS, rng)
        seated = rng.choice(len(rivals), (DEALS, LUCK - STYLE), p=shares)
        # At half of the tables, all the rivals play alike.
        seated[::2] = seated[::2, :1]
        worlds[:, STYLE:LUCK] = seated

        gradient[:] = 0
        curiosity = FIRST_CURIOSITY + (LAST_CURIOSITY - FIRST_CURIOSITY) * done
        practise(worlds, rivals, network, curiosity, memory, gradient)
        # The small constants keep unused rows clear of slow subnormal numbers.
        mean += 0.1 * (gradient + 1e-12 - mean)
        square += max(0.005, 1 / step) * (gradient * gradient + 1e-12 - square)
        rate = RATE * min(1, 1.5 * (1 - done))
        network += rate * (mean / (np.sqrt(square) + 0.05) - DECAY * network)


def _pool(
    linears: Sequence[dict[str, float]], rng: np.random.Generator
) -> tuple[FloatArray, list[float]]:
    """Rivals' styles, and how often each is met."""

    def quirky() -> FloatArray:
        tuned = linears[int(rng.integers(len(linears)))]
        weights = {name: weight + rng.normal(0, 0.2) for name, weight in tuned.items()}
        return styles.linear_style(weights, rng.normal(0, 1), rng.uniform(0, 3))

    groups = [
        (0.30, [styles.network_style()]),
        (0.35, [styles.linear_style(weights) for weights in linears]),
        (0.12, [quirky() for _ in range(24)]),
        (0.06, [styles.linear_style(weights, patience=styles.STUBBORN) for weights in linears]),
        (0.09, [styles.eager_style(weights, wobble=2) for weights in linears]),
        (0.08, [styles.random_style()]),
    ]
    shares = [share / len(group) for share, group in groups for _ in group]
    return np.stack([style for _, group in groups for style in group]), shares
