"""Putting together the set on offer. A seed gives the same set with any number of workers."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from typing import Any, NamedTuple

from rules_engine.moves import PASS
from rules_engine.puzzles import Puzzle, easy_solves, finding, first_set, yields_to_the_thumb
from rules_engine.puzzles.margins import holds_up

Mapper = Callable[[Callable[[Any], Puzzle | None], Iterable[Any]], Iterable[Puzzle | None]]


class Way(NamedTuple):
    find: Callable[[str], Puzzle | None]
    preset: str
    share: float  # of the new ones
    # The most that these may solve, or the set would reward guessing.
    by_luck: float
    by_passing: float
    most_of_a_theme: float = 0.7


FIRST_STEPS = 0.22  # of the set: those from the first set that the rule of thumb solves
NEW = [
    Way(finding.by_solving, "standard", 0.24, by_luck=0.1, by_passing=1, most_of_a_theme=0.9),
    Way(partial(finding.by_solving, pass_loses=True), "standard", 0.1, by_luck=0.4, by_passing=0),
    Way(finding.by_search, "standard", 0.296, by_luck=0.36, by_passing=0.26),
    Way(finding.by_search, "joker", 0.254, by_luck=0.34, by_passing=0.17),
    Way(finding.by_search, "tunnel", 0.135, by_luck=0.38, by_passing=0.22),
]
SLACK = 1  # puzzle, so that the first few are not all refused
BATCH = 60


def gather(wanted: int, seed: int, mapper: Mapper = map) -> Iterator[Puzzle]:
    size = 0
    for puzzle in _from_the_first_set(wanted, mapper):
        size += 1
        yield puzzle
    for way in NEW:
        games = (f"{way.preset} {seed} {n}" for n in count())
        yield from _varied(way, games, 1 + int((wanted - size) * way.share), mapper)


def renew(old: Sequence[Puzzle], mapper: Mapper = map) -> Iterator[Puzzle]:
    """Those that still hold after a change to Hard, and a new one for each that does not."""
    ways = {way.preset: way for way in NEW if way.find is finding.by_search}
    lost = Counter[str]()
    for puzzle, again in zip(
        old, mapper(partial(_if_sound, finding.judged_afresh), old), strict=True
    ):
        if again:
            yield again
        else:
            lost[puzzle.preset if puzzle.preset in ways else "standard"] += 1
    # Named after the whole set, so that no earlier search has looked through these games.
    mark = zlib.crc32(" ".join(puzzle.key for puzzle in old).encode())
    for preset, wanted in lost.items():
        games = (f"{preset} after {mark} {n}" for n in count())
        yield from _varied(ways[preset], games, wanted, mapper)


def _if_sound(find: Callable[[Any], Puzzle | None], source: object) -> Puzzle | None:
    """Every way into the set leads through here. A duel is proved, and needs no second look."""
    puzzle = find(source)
    if puzzle and (puzzle.is_duel or holds_up(puzzle.view, puzzle.solutions, puzzle.key)):
        return puzzle
    return None


def _from_the_first_set(wanted: int, mapper: Mapper) -> Iterator[Puzzle]:
    again = partial(_if_sound, finding.looked_at_again)
    holding = list(filter(None, mapper(again, first_set()[:wanted])))
    easy = [puzzle for puzzle in holding if yields_to_the_thumb(puzzle.view, puzzle.solutions)]
    yield from (puzzle for puzzle in holding if puzzle not in easy)
    # The first steps are of every kind of rules, and few of them are solved by passing.
    easy.sort(key=lambda puzzle: (PASS in puzzle.solutions and not puzzle.deduction, puzzle.key))
    for preset, share in ("standard", 0.4), ("western", 0.3), ("joker", 0.15), ("tunnel", 0.15):
        theirs = (puzzle for puzzle in easy if puzzle.preset == preset)
        yield from islice(theirs, round(wanted * FIRST_STEPS * share))


def _varied(way: Way, games: Iterator[str], wanted: int, mapper: Mapper) -> Iterator[Puzzle]:
    themes, lucky, passes = Counter[object](), 0.0, 0
    find = partial(_if_sound, way.find)
    while True:
        for puzzle in filter(None, mapper(find, list(islice(games, BATCH)))):
            luck, is_pass, size = easy_solves(puzzle), PASS in puzzle.solutions, themes.total() + 1
            if (
                themes[puzzle.theme] < way.most_of_a_theme * wanted
                and lucky + luck <= way.by_luck * size + SLACK
                and passes + is_pass <= way.by_passing * size + SLACK
            ):
                themes[puzzle.theme] += 1
                lucky, passes = lucky + luck, passes + is_pass
                yield puzzle
                if themes.total() == wanted:
                    return
