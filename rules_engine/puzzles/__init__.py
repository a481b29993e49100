"""Positions in which one move, or a few, are clearly best on what the solver can see."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from rules_engine.contrast import Contrast, Theme, contrast
from rules_engine.game import Game
from rules_engine.moves import Move
from rules_engine.review import Verdict
from rules_engine.rules import Rules
from rules_engine.view import View

SHIPPED = Path(__file__).with_name("shipped.jsonl")
PRESETS = ("standard", "joker", "tunnel", "western")


@dataclass(frozen=True)
class Puzzle:
    preset: str
    hands: tuple[str, ...]  # as dealt, with spaces between the cards
    moves: str
    verdict: Verdict  # on the most tempting wrong move
    difficulty: int  # on the scale of ratings

    @cached_property
    def key(self) -> str:
        """It follows from the position, so an address never comes to mean another puzzle."""
        return hashlib.sha256(repr((self.preset, self.hands, self.moves)).encode()).hexdigest()[:8]

    @cached_property
    def game(self) -> Game:
        """With the solver to move."""
        dealt = Game.from_hands(Rules.preset(self.preset), map(str.split, self.hands))
        return dealt.play_all(self.moves.split())

    @property
    def view(self) -> View:
        return self.game.view(self.game.turn)

    @property
    def solutions(self) -> tuple[Move, ...]:
        return self.verdict.right

    @property
    def theme(self) -> Theme:
        return self.verdict.theme or Theme.SUBTLE

    @property
    def explanation(self) -> Contrast:
        return contrast(self.view, self.verdict.played, self.solutions)

    def as_line(self) -> str:
        fields = self.preset, self.hands, self.moves, self.verdict.as_dict(), self.difficulty
        return json.dumps(fields, separators=(",", ":"))

    @staticmethod
    def from_line(line: str) -> Puzzle:
        preset, hands, moves, verdict, difficulty = json.loads(line)
        return Puzzle(preset, tuple(hands), moves, Verdict.from_dict(verdict), difficulty)


def easy_chance(view: View, solutions: Collection[Move]) -> float:
    """That Easy finds a solution: it plays any card, and never chooses to pass."""
    return sum(move in solutions for move in view.plays) / len(view.plays)


@cache
def load() -> tuple[Puzzle, ...]:
    """The shipped ones."""
    return tuple(map(Puzzle.from_line, SHIPPED.read_text().splitlines()))
