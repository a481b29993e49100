"""Finding puzzles in self-play. The same seed gives the same ones, with any number of workers."""

from __future__ import annotations

import math
import random
import statistics
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count, islice

from rules_engine.ai import choose_move
from rules_engine.ai.analysis import evaluate
from rules_engine.ai.model import NAMED, STUBBORN
from rules_engine.contrast import Theme, contrast
from rules_engine.game import Game
from rules_engine.moves import PASS, Move
from rules_engine.puzzles import PRESETS, Puzzle, easy_chance
from rules_engine.puzzles.glance import glances
from rules_engine.review import SECOND_EFFORT, THRESHOLDS, Mark, as_error
from rules_engine.rules import Rules
from rules_engine.view import View

PLAYERS = 4
MISTAKE = THRESHOLDS[Mark.MISTAKE] * (PLAYERS - 1)
SLIGHT = THRESHOLDS[Mark.INACCURACY] * (PLAYERS - 1)
MARGIN = 1.2  # times a mistake, so that a fresh look seldom finds less than one
LOOK, DEEP = 0.2, SECOND_EFFORT
BATCH = 200  # games between two looks at which kinds are still wanted
MOST_OF_A_KIND = 0.33  # of a theme, or with a pass among the solutions
MOST_OF_A_PRESET = 0.5  # Western has far more clear-cut choices than the others
MOST_FOR_EASY = 0.325  # of the whole set, on average
BLOCK_CHANCE = 0.5

Points = Mapping[Move, float]
Mapper = Callable[[Callable[[str], Puzzle | None], Iterable[str]], Iterable[Puzzle | None]]


@dataclass(frozen=True)
class Shelf:
    """What the set holds so far, and so what it still has room for."""

    wanted: int
    size: int = 0
    kinds: Counter[object] = field(default_factory=Counter)
    solved_by_easy: float = 0

    def wants(self, kind: object) -> bool:
        most = MOST_OF_A_PRESET if kind in PRESETS else MOST_OF_A_KIND
        return self.kinds[kind] < most * self.wanted

    @property
    def most_for_easy(self) -> float:
        has_room = self.solved_by_easy <= MOST_FOR_EASY * self.size
        return 1 / 2 if has_room else 1 / 3

    def might_take(self, view: View) -> bool:
        if view.plays and not view.pass_bar:
            return self.wants(PASS)
        return len(view.plays) * self.most_for_easy >= 1

    def takes(self, preset: str, theme: Theme, solutions: Collection[Move], view: View) -> bool:
        return (
            theme is not Theme.SUBTLE
            and easy_chance(view, solutions) <= self.most_for_easy
            and all(map(self.wants, (preset, theme, *{PASS}.intersection(solutions))))
        )

    def with_puzzle(self, puzzle: Puzzle) -> Shelf:
        kinds = Counter([puzzle.preset, puzzle.theme, *{PASS}.intersection(puzzle.solutions)])
        chance = easy_chance(puzzle.view, puzzle.solutions)
        return Shelf(self.wanted, self.size + 1, self.kinds + kinds, self.solved_by_easy + chance)


def mine(wanted: int, seed: int, mapper: Mapper = map) -> Iterator[Puzzle]:
    """A varied set, with at most one puzzle from a game."""
    shelf = Shelf(wanted)
    games = (f"{PRESETS[n % len(PRESETS)]} {seed} {n}" for n in count())
    while True:
        batch = list(islice((game for game in games if shelf.wants(game.split()[0])), BATCH))
        for puzzle in filter(None, mapper(partial(from_game, shelf=shelf), batch)):
            if shelf.takes(puzzle.preset, puzzle.theme, puzzle.solutions, puzzle.view):
                shelf = shelf.with_puzzle(puzzle)
                yield puzzle
                if shelf.size == wanted:
                    return


def from_game(name: str, shelf: Shelf) -> Puzzle | None:
    """`name` is a preset, and then anything that seeds the game."""
    rng = random.Random(name)
    game, choices = Game.deal(Rules.preset(name.split()[0]), PLAYERS, rng), []
    while not game.is_over:
        view = game.view(game.turn)
        if shelf.might_take(view):
            choices.append(game)
        # Where a pass is free it is so often among the best moves that one seat uses them up.
        blocks = game.turn == 0 and not view.pass_bar and rng.random() < BLOCK_CHANCE
        game = game.play(PASS if blocks else choose_move(view, "normal", rng))
    rng.shuffle(choices)
    return next(filter(None, (_as_puzzle(choice, rng, shelf) for choice in choices)), None)


def lead(points: Points, solutions: Collection[Move]) -> float:
    """How far the worst solution is ahead of the best other move."""
    others = [got for move, got in points.items() if move not in solutions]
    return min(points[move] for move in solutions) - max(others, default=math.inf)


def _as_puzzle(game: Game, rng: random.Random, shelf: Shelf) -> Puzzle | None:
    """The cheap tests come first, since most positions fail them."""
    view, preset, seen = game.view(game.turn), str(game.rules.preset_name), list[Points]()
    for points in glances(view, rng):
        seen.append(points)
        rough = {move: statistics.fmean(each[move] for each in seen) for move in points}
        solutions = near_the_best(rough, 1.5 * SLIGHT)
        if min(lead(each, solutions) for each in seen) < MISTAKE:
            return None
    usual = choose_move(view, "normal", rng)
    wrong = [move for move in rough if move not in solutions]
    tempting = max(wrong, key=lambda move: (move == usual, move in view.plays, rough[move]))
    if not shelf.takes(preset, contrast(view, tempting, solutions).theme, solutions, view):
        return None

    if not stands_out(evaluate(view, rng, LOOK).points, solutions):
        return None
    for style in sorted(range(NAMED), key=lambda style: style != STUBBORN):
        if lead(evaluate(view, rng, LOOK, rivals=style).points, solutions) < MISTAKE:
            return None
    for _ in range(2):
        if not stands_out((deep := evaluate(view, rng, DEEP)).points, solutions):
            return None

    solutions = near_the_best(deep.points, SLIGHT)
    theme = contrast(view, tempting, solutions).theme
    verdict = replace(as_error(view, tempting, deep), as_good=solutions, theme=theme)
    hands, moves = tuple(map(" ".join, game.dealt_as_text)), " ".join(map(str, game.moves))
    return Puzzle(preset, hands, moves, verdict, difficulty_of(deep.points, solutions, usual))


def stands_out(points: Points, solutions: Collection[Move]) -> bool:
    are_level = set(near_the_best(points, SLIGHT)) == set(solutions)
    return are_level and lead(points, solutions) >= MISTAKE * MARGIN


def difficulty_of(points: Points, solutions: Collection[Move], usual: Move) -> int:
    """A guess: harder where rules of thumb fail, the gap is small and few moves are right."""
    gap, share = lead(points, solutions) / MISTAKE, len(solutions) / len(points)
    return round(1700 - 300 * (usual in solutions) - 150 * math.log2(gap) - 100 * math.log2(share))


def near_the_best(points: Points, within: float) -> tuple[Move, ...]:
    ranked = sorted(points, key=points.__getitem__, reverse=True)
    return tuple(move for move in ranked if points[ranked[0]] - points[move] < within)
