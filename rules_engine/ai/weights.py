"""The file of trained weights."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from rules_engine.ai.kernel.machine import FloatArray
from rules_engine.ai.kernel.vectors import aligned
from rules_engine.ai.styles import WEIGHT_NAMES
from rules_engine.view import View

SHIPPED = Path(__file__).with_name("weights.npz")
RIVALS = Path(__file__).with_name("rivals.jsonl")


@dataclass(frozen=True)
class Weights:
    standard: dict[str, float]  # the linear policy, tuned for Standard at four players
    general: dict[str, float]  # and tuned over all rules
    network: FloatArray

    def linear(self, standard: bool) -> dict[str, float]:
        return self.standard if standard else self.general

    @staticmethod
    def load(path: Path = SHIPPED) -> Weights:
        with np.load(path) as file:
            standard, general = (
                dict(zip(file["names"].tolist(), row.tolist(), strict=True))
                for row in file["linear"]
            )
            network = file["network"] * file["scale"]
        return Weights(standard, general, aligned(network))

    def save(self, path: Path) -> None:
        """The network is rounded to a byte a weight, with a scale for each row."""
        scale = np.abs(self.network).max(axis=1, keepdims=True) / 127
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                names=WEIGHT_NAMES,
                linear=[
                    [row[name] for name in WEIGHT_NAMES] for row in (self.standard, self.general)
                ],
                network=np.round(self.network / scale).astype(np.int8),
                scale=scale,
            )


def is_standard(view: View) -> bool:
    return view.rules.preset_name == "standard" and view.players == 4


@cache
def shipped() -> Weights:
    return Weights.load()


@cache
def rivals() -> list[dict[str, float]]:
    return list(map(json.loads, RIVALS.read_text().splitlines()))
