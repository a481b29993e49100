"""Looking through one game for a position in which the rule of thumb is clearly wrong."""

import random
import statistics
from collections.abc import Iterator
from dataclasses import replace

from rules_engine import duel
from rules_engine.ai import choose_move, sparring, thumb
from rules_engine.ai.analysis import Odds, evaluate
from rules_engine.contrast import Theme, contrast
from rules_engine.deduction import deduce
from rules_engine.game import Game
from rules_engine.moves import PASS
from rules_engine.puzzles import Puzzle, easy_chance, yields_to_the_thumb
from rules_engine.puzzles.glance import glances
from rules_engine.puzzles.margins import (
    LOOK,
    MARGIN,
    MISTAKE,
    PLAYERS,
    SLIGHT,
    Points,
    difficulty_of,
    lead,
    near_the_best,
    stands_out,
)
from rules_engine.review import Mark, Verdict, as_error, explained
from rules_engine.rules import Rules

RIVALS = "normal", "normal", "thumb", "network"
DUEL_HANDS = range(3, 11)  # cards in the solver's hand
CERTAIN = 0.96  # a gap between two chances that reads as 10 times in 10 against 0
BLIND_SHARE = 0.6  # of the lead; if card counts alone leave less, it turns on the deduction


def by_search(name: str) -> Puzzle | None:
    """`name` is a preset, and then anything that seeds the game."""
    rng = random.Random(name)
    # Early in a game no move is clearly best.
    choices = [game for game in _choices(name, PLAYERS, rng) if len(game.layout.down) > 20]
    rng.shuffle(choices)
    return next(filter(None, (_searched(game, rng) for game in choices)), None)


def by_solving(name: str, *, pass_loses: bool = False) -> Puzzle | None:
    """Where the rule of thumb loses a duel, a pass nearly always wins it.

    With `pass_loses` it finds the other sort, which that rule may solve: only some cards win.
    """
    rng = random.Random(name)
    # Careless play leaves more ends that need thought.
    choices = _choices(name, 2, rng, ("easy",))
    ends = (game for game in choices if len(game.hands[game.turn]) in DUEL_HANDS)
    return next(filter(None, (_solved(game, rng, pass_loses) for game in ends)), None)


def with_deduction(puzzle: Puzzle) -> Puzzle:
    """Names the deduction that it turns on, if there is one."""
    rng, view = random.Random(puzzle.key), puzzle.view
    if found := deduce(view, rng):
        blind = lead(evaluate(view, rng, LOOK, blind=True).points, puzzle.solutions)
        if blind < BLIND_SHARE * lead(puzzle.verdict.points, puzzle.solutions):
            return replace(puzzle, deduction=found)
    return puzzle


def with_consequence(puzzle: Puzzle) -> Puzzle:
    verdict = explained(puzzle.view, puzzle.verdict)
    # A duel is judged against the best defence, so only what always happens may be said of it.
    if puzzle.is_duel and verdict.consequence and verdict.consequence.gap < CERTAIN:
        verdict = replace(puzzle.verdict, is_explained=True)
    return replace(puzzle, verdict=verdict)


def looked_at_again(puzzle: Puzzle) -> Puzzle | None:
    """One of the first set, if it still holds."""
    look = evaluate(puzzle.view, random.Random(puzzle.key), LOOK)
    holds = stands_out(look.points, puzzle.solutions)
    return with_consequence(with_deduction(puzzle)) if holds else None


def judged_afresh(puzzle: Puzzle) -> Puzzle | None:
    """With the figures of today's Hard, if it agrees."""
    if puzzle.is_duel:
        return puzzle  # proved, whatever Hard thinks
    view, old = puzzle.view, puzzle.verdict
    look = evaluate(view, random.Random(f"afresh {puzzle.key}"))
    if not stands_out(look.points, puzzle.solutions):
        return None
    verdict = replace(as_error(view, old.played, look), as_good=old.as_good, theme=old.theme)
    return with_consequence(with_deduction(replace(puzzle, verdict=verdict, deduction=None)))


def _choices(
    name: str, players: int, rng: random.Random, among: tuple[str, ...] = RIVALS
) -> Iterator[Game]:
    game = Game.deal(Rules.preset(name.split()[0]), players, rng)
    kinds = [rng.choice(among) for _ in range(players)]
    while not game.is_over:
        view, kind = game.view(game.turn), kinds[game.turn]
        if len(view.legal_moves()) > 1:
            yield game
        if kind == "network":
            game = game.play(sparring.choose(view, kind))
        else:
            game = game.play(
                thumb.choose(view) if kind == "thumb" else choose_move(view, kind, rng)
            )


def _searched(game: Game, rng: random.Random) -> Puzzle | None:
    """The cheap tests come first, since most positions fail them."""
    view, seen = game.view(game.turn), list[Points]()
    usual = thumb.choices(view)
    if len(view.still_playing) < 3 or sparring.choose(view, "network") in usual:
        return None
    for points in glances(view, rng):
        seen.append(points)
        if max(points.values()) - max(points[move] for move in usual) < SLIGHT:
            return None
    rough = {move: statistics.fmean(each[move] for each in seen) for move in seen[0]}
    if max(rough.values()) - max(rough[move] for move in usual) < MISTAKE:
        return None
    solutions = near_the_best(first := evaluate(view, rng, LOOK).points, SLIGHT)
    if yields_to_the_thumb(view, solutions) or lead(first, solutions) < MISTAKE * MARGIN:
        return None
    if easy_chance(view, solutions) == 1:
        return None  # any card will do
    theme = contrast(view, usual[0], solutions).theme
    if theme is Theme.SUBTLE or not stands_out((deep := evaluate(view, rng)).points, solutions):
        return None
    verdict = replace(as_error(view, usual[0], deep), as_good=solutions, theme=theme)
    hardness = difficulty_of(deep.points, solutions, choose_move(view, "normal", rng)) + 150
    return with_consequence(with_deduction(_as_puzzle(game, verdict, hardness)))


def _solved(game: Game, rng: random.Random, pass_loses: bool) -> Puzzle | None:
    view = game.view(game.turn)
    if not duel.is_duel(view):
        return None
    wins = duel.winning_moves(game)
    if not wins or (PASS in wins) == pass_loses:
        return None
    if not pass_loses and yields_to_the_thumb(view, wins):
        return None
    usual = next((move for move in (*thumb.choices(view), *view.plays) if move not in wins), None)
    if usual is None:
        return None  # any card will do
    theme = contrast(view, usual, wins).theme
    # Also against rivals who are not perfect, or a review would disagree with it.
    if theme is Theme.SUBTLE or lead(evaluate(view, rng, LOOK).points, wins) < 2 * MISTAKE:
        return None
    moves = sorted(game.legal_moves(), key=lambda move: move not in wins)
    points = {move: float(game.players - 1 - (move not in wins)) for move in moves}
    odds = {move: Odds(float(move in wins), 0.0) for move in moves}
    verdict = Verdict(len(game.history) + 1, usual, points, 1.0, Mark.BLUNDER, odds, wins, theme)
    traps = sum(len(safe) < len(turn.legal_moves()) for turn, safe in duel.winning_line(game))
    hardness = 1200 + 40 * len(view.hand) + 100 * traps
    return with_consequence(replace(_as_puzzle(game, verdict, hardness), is_duel=True))


def _as_puzzle(game: Game, verdict: Verdict, difficulty: int) -> Puzzle:
    hands, moves = tuple(map(" ".join, game.dealt_as_text)), " ".join(map(str, game.moves))
    return Puzzle(str(game.rules.preset_name), hands, moves, verdict, difficulty)
