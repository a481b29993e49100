"""Putting together the set on offer. A seed gives the same set with any number of workers."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from typing import Any

from rules_engine.moves import PASS
from rules_engine.puzzles import Puzzle, finding, first_set, yields_to_the_thumb

Mapper = Callable[[Callable[[Any], Puzzle | None], Iterable[Any]], Iterable[Puzzle | None]]

# Shares of the set. The rest are those of the first set that the rule of thumb gets wrong.
FIRST_STEPS = 0.22
NEW = [
    (finding.by_solving, "standard", 0.215),
    (finding.by_search, "standard", 0.27),
    (finding.by_search, "joker", 0.08),
    (finding.by_search, "tunnel", 0.07),
]
MOST_OF_A_THEME = 0.5  # among those found in one way
BATCH = 60


def gather(wanted: int, seed: int, mapper: Mapper = map) -> Iterator[Puzzle]:
    size = 0
    for puzzle in _from_the_first_set(wanted, mapper):
        size += 1
        yield puzzle
    new = sum(share for *_way, share in NEW)
    for find, preset, share in NEW:
        games = (f"{preset} {seed} {n}" for n in count())
        yield from _varied(find, games, 1 + int((wanted - size) * share / new), mapper)


def _from_the_first_set(wanted: int, mapper: Mapper) -> Iterator[Puzzle]:
    holding = list(filter(None, mapper(finding.looked_at_again, first_set()[:wanted])))
    easy = [puzzle for puzzle in holding if yields_to_the_thumb(puzzle.view, puzzle.solutions)]
    yield from (puzzle for puzzle in holding if puzzle not in easy)
    # The first steps are of every kind of rules, and few of them are solved by passing.
    easy.sort(key=lambda puzzle: (PASS in puzzle.solutions and not puzzle.deduction, puzzle.key))
    for preset, share in ("standard", 0.4), ("western", 0.3), ("joker", 0.15), ("tunnel", 0.15):
        theirs = (puzzle for puzzle in easy if puzzle.preset == preset)
        yield from islice(theirs, round(wanted * FIRST_STEPS * share))


def _varied(
    find: Callable[[str], Puzzle | None], games: Iterator[str], wanted: int, mapper: Mapper
) -> Iterator[Puzzle]:
    themes = Counter[object]()
    while True:
        for puzzle in filter(None, mapper(find, list(islice(games, BATCH)))):
            if themes[puzzle.theme] < MOST_OF_A_THEME * wanted:
                themes[puzzle.theme] += 1
                yield puzzle
                if themes.total() == wanted:
                    return
