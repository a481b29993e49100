"""A stand-in for the search, so that tests of the coach do not depend on its weights."""

from dataclasses import dataclass

from rules_engine import review


@dataclass
class Figures:
    points: dict
    error: float = 0.001

    def noise(self, a, b):
        return self.error


def first_is_best(view, *_):
    """The first legal move is worth 1 point, and every other 0.2."""
    return Figures({move: 0.2 if n else 1.0 for n, move in enumerate(view.legal_moves())})


def stand_in(monkeypatch, evaluate=first_is_best):
    monkeypatch.setattr(review, "_evaluate", evaluate)
