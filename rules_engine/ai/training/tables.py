"""Freshly dealt tables to train at."""

import random

import numpy as np

from rules_engine.ai.encoding import empty_table
from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.machine import IntArray
from rules_engine.ai.kernel.playout import LUCK, WORLD_SIZE
from rules_engine.ai.kernel.selfplay import deal
from rules_engine.rules import OPTIONS, PRESETS, Rules


def standard() -> IntArray:
    return empty_table(Rules(), 4)[np.newaxis]


def varied(seed: int) -> IntArray:
    """Empty tables of every kind, the usual ones most often."""
    rng = random.Random(seed)
    named = [*PRESETS.values(), Rules(joker="bridge")]

    def custom() -> Rules:
        return Rules(**{name: rng.choice(values) for name, values in OPTIONS.items()})  # type: ignore[arg-type]

    kinds = [(Rules(), 4)] * 800
    kinds += [(rules, players) for rules in named for players in (2, 2, 3, 4, 4, 5, 6)] * 16
    kinds += [(custom(), rng.randint(2, 6)) for _ in range(300)]
    return np.stack([empty_table(*kind) for kind in kinds])


def dealt(tables: IntArray, count: int, rng: np.random.Generator) -> IntArray:
    """Worlds at tables drawn from `tables`, with every seat in style 0."""
    worlds = np.zeros((count, WORLD_SIZE), np.int64)
    worlds[:, : at.SIZE] = tables[rng.integers(len(tables), size=count)]
    worlds[:, LUCK] = rng.integers(2**62, size=count)
    deal(worlds)
    return worlds
