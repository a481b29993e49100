"""Which puzzle comes next, and the rating that decides it."""

import random
from functools import cache
from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from games.models import PuzzleTry
from games.ratings import scale
from games.ratings.scale import Strength
from games.tables.opening import one_at_a_time
from rules_engine import puzzles
from rules_engine.contrast import Theme
from rules_engine.puzzles import Puzzle

BEGINNER = Strength(1200, 160)
WITHIN_REACH = 100  # below the rating, so that about two puzzles in three are solved
NEAREST = 8  # to choose among, so that friends do not all get the same ones


class Standing(NamedTuple):
    strength: Strength
    tried: dict[str, bool]  # whether each puzzle was solved, oldest first

    @property
    def rating(self) -> int:
        return round(self.strength.mu)

    @property
    def solved(self) -> int:
        return sum(self.tried.values())


@cache
def by_key() -> dict[str, Puzzle]:
    return {puzzle.key: puzzle for puzzle in puzzles.load()}


@cache
def first() -> Puzzle:
    return min(puzzles.load(), key=lambda puzzle: puzzle.difficulty)


@cache
def themes() -> list[Theme]:
    """Those that have puzzles."""
    found = {puzzle.theme for puzzle in puzzles.load()}
    return [theme for theme in Theme if theme in found]


def standing_of(identity: str | None) -> Standing:
    rows = PuzzleTry.objects.filter(player__identity=identity).order_by("made_at", "pk")
    tries = list(rows.values_list("puzzle", "solved", "mu", "sigma"))
    strength = Strength(*tries[-1][2:]) if tries else BEGINNER
    return Standing(strength, {key: solved for key, solved, *_ in tries})


def next_for(identity: str | None, theme: Theme | None = None) -> Puzzle:
    """The same one until it is tried. Once all have been, any of them."""
    standing = standing_of(identity)
    wanted = [puzzle for puzzle in puzzles.load() if theme in (None, puzzle.theme)]
    fresh = [puzzle for puzzle in wanted if puzzle.key not in standing.tried]
    if not fresh:
        return random.choice(wanted)
    fresh.sort(key=lambda puzzle: abs(puzzle.difficulty - standing.rating + WITHIN_REACH))
    return random.Random(f"{identity} {len(standing.tried)}").choice(fresh[:NEAREST])


@transaction.atomic
def count_try(player: Player, puzzle: Puzzle, solved: bool) -> None:
    one_at_a_time(player)
    standing = standing_of(player.identity)
    if puzzle.key not in standing.tried:
        mu, sigma = _after(standing.strength, puzzle.key, solved)
        PuzzleTry.objects.create(
            player=player, puzzle=puzzle.key, solved=solved, mu=mu, sigma=sigma
        )


def hand_over(guest: Player, account: Player, **kwargs: object) -> None:
    """Of two tries at one puzzle the earlier stands, and the rating is worked out again."""
    rows = PuzzleTry.objects.filter(player__in=[guest, account])
    if not rows.filter(player=guest).exists():
        return
    kept, strength = dict[str, PuzzleTry](), BEGINNER
    for row in rows.order_by("made_at", "pk"):
        if row.puzzle not in kept:
            strength = _after(strength, row.puzzle, row.solved)
            row.player, (row.mu, row.sigma), kept[row.puzzle] = account, strength, row
    with transaction.atomic():  # of bounded length, since there are only so many puzzles
        rows.delete()
        PuzzleTry.objects.bulk_create(kept.values())


def _after(strength: Strength, key: str, solved: bool) -> Strength:
    if key not in by_key():  # it is no longer shipped
        return strength
    return scale.after(strength, not solved, [(Strength(by_key()[key].difficulty, 0), solved)])
