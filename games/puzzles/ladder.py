"""Which puzzle comes next, and the rating that decides it."""

import random
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from games.models import PuzzleTry, Result
from games.ratings import scale
from games.ratings.scale import Strength
from games.tables.opening import one_at_a_time
from rules_engine import Rules, puzzles
from rules_engine.contrast import Theme
from rules_engine.puzzles import Puzzle

BEGINNER = Strength(1200, 160)
WITHIN_REACH = 100  # below the rating, so that about two puzzles in three are solved
NEAREST = 8  # to choose among, so that friends do not all get the same ones
ANY_RULES = "all"
# A squeeze is a block that is kept, and nearly every puzzle about a block is one.
PRACTISED_AS = {Theme.BLOCK.value: Theme.SQUEEZE.value}
KINDS: dict[str, Callable[[Puzzle], bool]] = {
    "win": lambda puzzle: puzzle.is_duel,
    "passes": lambda puzzle: puzzle.deduction is not None,
}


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
    """With those that are no longer on offer, so that their addresses and ratings last."""
    every = *puzzles.first_set(), *puzzles.read(puzzles.RETIRED), *puzzles.load()
    return {puzzle.key: puzzle for puzzle in every}


@cache
def first() -> Puzzle:
    return min(puzzles.load(), key=lambda puzzle: puzzle.difficulty)


@cache
def themes() -> list[Theme]:
    """Those that can be chosen."""
    found = {puzzle.theme for puzzle in puzzles.load()}
    return [theme for theme in Theme if theme in found and theme.value not in PRACTISED_AS]


def has_puzzles(theme: object) -> bool:
    return (
        isinstance(theme, Theme) and Theme(PRACTISED_AS.get(theme.value, theme.value)) in themes()
    )


def standing_of(identity: str | None) -> Standing:
    rows = PuzzleTry.objects.filter(player__identity=identity).order_by("made_at", "pk")
    tries = list(rows.values_list("puzzle", "solved", "mu", "sigma"))
    strength = Strength(*tries[-1][2:]) if tries else BEGINNER
    return Standing(strength, {key: solved for key, solved, *_ in tries})


class Choice(NamedTuple):
    """Which puzzles someone wants."""

    theme: str = ""  # a theme's value, or one of KINDS
    rules: str = ""  # a preset; or ANY_RULES; or else the rules that they play

    def has(self, puzzle: Puzzle) -> bool:
        is_kind = (
            KINDS[self.theme](puzzle)
            if self.theme in KINDS
            else self.theme in ("", puzzle.theme.value)
        )
        return is_kind and self.rules in ("", ANY_RULES, puzzle.preset)


def usual_rules(identity: str | None) -> str:
    """Of the rules that have puzzles, the nearest to those of the latest game."""
    mine = Result.objects.filter(player__identity=identity or "").order_by("-started_at")
    stored = mine.values_list("game__rules", flat=True).first()
    rules = Rules(**stored) if stored else Rules()
    if not rules.hold_back:
        return "western"
    return "joker" if rules.joker != "none" else "tunnel" if rules.ends != "closed" else "standard"


def untried(standing: Standing, choice: Choice) -> list[Puzzle]:
    return [p for p in puzzles.load() if choice.has(p) and p.key not in standing.tried]


def next_for(identity: str | None, theme: str, rules: str) -> Puzzle:
    """The same one until it is tried. Once all have been, any of them."""
    standing = standing_of(identity)
    choice = Choice(theme, rules)
    if not (fresh := untried(standing, choice)):
        return random.choice(list(filter(choice.has, puzzles.load())))
    latest = [by_key()[key].theme for key in list(standing.tried)[-2:] if key in by_key()]
    # Not three of one theme in a row, unless there is nothing else, as when it was asked for.
    fresh = [puzzle for puzzle in fresh if latest != [puzzle.theme] * 2] or fresh
    fresh.sort(key=lambda puzzle: abs(puzzle.difficulty - standing.rating + WITHIN_REACH))
    return random.Random(f"{identity} {len(standing.tried)}").choice(fresh[:NEAREST])


def failed(identity: str | None) -> list[Puzzle]:
    """Those that have not been solved since, the latest first."""
    rows = PuzzleTry.objects.filter(player__identity=identity, solved=False, solved_later=False)
    keys = rows.order_by("-made_at", "-pk").values_list("puzzle", flat=True)
    return [by_key()[key] for key in keys if key in by_key()]


def count_later_solve(player: Player, puzzle: Puzzle) -> None:
    player.puzzle_tries.filter(puzzle=puzzle.key, solved=False).update(solved_later=True)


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
        elif row.solved or row.solved_later:
            kept[row.puzzle].solved_later = True
    with transaction.atomic():  # of bounded length, since there are only so many puzzles
        rows.delete()
        PuzzleTry.objects.bulk_create(kept.values())


def _after(strength: Strength, key: str, solved: bool) -> Strength:
    if key not in by_key():  # it is no longer shipped
        return strength
    return scale.after(strength, not solved, [(Strength(by_key()[key].difficulty, 0), solved)])
