"""Positions in which one move, or a few, are clearly best on what the solver can see."""

from __future__ import annotations

import hashlib
import json
import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from rules_engine import duel
from rules_engine.ai import thumb
from rules_engine.cards import Card
from rules_engine.consequences import with_its_theme
from rules_engine.contrast import Contrast, Theme, contrast
from rules_engine.deduction import Deduction
from rules_engine.game import Game
from rules_engine.moves import Move
from rules_engine.review import Verdict
from rules_engine.rules import Rules
from rules_engine.view import View

SHIPPED = Path(__file__).with_name("shipped.jsonl")
FIRST = Path(__file__).with_name("first.jsonl")  # an earlier set, whose addresses still open
RETIRED = Path(__file__).with_name("retired.jsonl")  # likewise, but Hard has changed its mind
PRESETS = ("standard", "joker", "tunnel", "western")


@dataclass(frozen=True)
class Puzzle:
    preset: str
    hands: tuple[str, ...]  # as dealt, with spaces between the cards
    moves: str
    verdict: Verdict  # on the most tempting wrong move
    difficulty: int  # on the scale of ratings
    is_duel: bool = False  # Win from here: it is played to the end, and `duel` judges each move
    deduction: Deduction | None = None  # that it turns on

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
        fact = contrast(self.view, self.verdict.played, self.solutions)
        return with_its_theme(self.view, fact, self.verdict.consequence)

    def as_line(self) -> str:
        fields = self.preset, self.hands, self.moves, self.verdict.as_dict(), self.difficulty
        found = self.deduction
        read = found and (found.seat, list(map(str, found.cards)), *found[2:])
        return json.dumps((*fields, self.is_duel, read), separators=(",", ":"))

    @staticmethod
    def from_line(line: str) -> Puzzle:
        preset, hands, moves, verdict, difficulty, *more = json.loads(line)
        is_duel, read = more or (False, None)  # the first set has neither
        deduction = Deduction(read[0], tuple(map(Card.parse, read[1])), *read[2:]) if read else None
        verdict = Verdict.from_dict(verdict)
        return Puzzle(preset, tuple(hands), moves, verdict, difficulty, is_duel, deduction)


def easy_chance(view: View, solutions: Collection[Move]) -> float:
    """That Easy finds a solution: it plays any card, and never chooses to pass."""
    return sum(move in solutions for move in view.plays) / len(view.plays)


def easy_solves(puzzle: Puzzle) -> float:
    """The chance of that. In a duel it must go on finding winning moves to the end."""
    if not puzzle.is_duel:
        return easy_chance(puzzle.view, puzzle.solutions)
    line = duel.winning_line(puzzle.game)
    return math.prod(easy_chance(view, wins) for view, wins in line if view.plays)


def yields_to_the_thumb(view: View, solutions: Collection[Move]) -> bool:
    """Whether the rule of thumb can find a solution, with luck in breaking its ties."""
    return any(move in solutions for move in thumb.choices(view))


def read(file: Path) -> tuple[Puzzle, ...]:
    return tuple(map(Puzzle.from_line, file.read_text().splitlines()))


@cache
def first_set() -> tuple[Puzzle, ...]:
    return read(FIRST)


@cache
def load() -> tuple[Puzzle, ...]:
    """Those on offer."""
    return read(SHIPPED)
