"""`python -m rules_engine.ai.stuck.tuning` tunes the policies from nothing, and rewrites them.

An evolution strategy: opposite changes to the weights play the same deals against the unchanged.
"""

from __future__ import annotations

import json
import random
from typing import Any

import numpy as np

from rules_engine.ai.stuck import playing
from rules_engine.ai.stuck.masks import Terms, mask_of
from rules_engine.ai.stuck.policy import FILE, Policy, Weights
from rules_engine.game import Game
from rules_engine.rules import Rules

PRESETS = {"cover": ("pai_qi",), "take": ("ristiseiska", "sjuan")}
PLAYERS = (2, 3, 4, 4, 5, 6)
POOL, DEALS, PAIRS, ROUNDS = 20_000, 1000, 16, 200
SPREAD, STEP = 0.2, 0.06


def opened(rules: Rules, rng: random.Random) -> list[int]:
    """A new game, after its opening 7."""
    game = Game.deal(rules, rng.choice(PLAYERS), rng)
    game = game.play(game.legal_moves()[0])
    state = playing.state_of(game.view(game.turn))
    state[playing.HAND : playing.HAND + game.players] = (mask_of(rules, h) for h in game.hands)
    return state


def tune(presets: list[Rules]) -> Policy:
    dealer, rng = random.Random(1), np.random.default_rng(1)
    pools = [np.array([opened(rules, dealer) for _ in range(POOL)]) for rules in presets]
    weights, points = np.zeros(2 * len(Weights._fields)), np.empty(DEALS, np.float32)
    for done in range(ROUNDS):
        which = done % len(presets)
        terms, worlds = Terms.of(presets[which]), rng.choice(pools[which], DEALS)
        changes, rivals = rng.normal(size=(PAIRS, len(weights))), _policy(weights)
        gains = np.zeros(PAIRS)
        for n, change in enumerate(changes):
            for sign in (1, -1):
                tried = _policy(weights + sign * SPREAD * change)
                playing.play_out(terms, worlds, playing.ANY_MOVE, 0, tried, rivals, points)
                gains[n] += sign * points.mean()
        weights += STEP * (1.02 - done / ROUNDS) * gains @ changes / np.linalg.norm(gains)
    return _policy(weights.round(3))


def _policy(weights: Any) -> Policy:
    return Policy(*map(Weights._make, weights.reshape(2, -1).tolist()))


if __name__ == "__main__":
    found = {stuck: tune(list(map(Rules.preset, names))) for stuck, names in PRESETS.items()}
    stored = {
        stuck: {name: weights._asdict() for name, weights in policy._asdict().items()}
        for stuck, policy in found.items()
    }
    FILE.write_text(json.dumps(stored, indent=1) + "\n", "utf-8")
