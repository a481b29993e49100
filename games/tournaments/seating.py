"""Who sits with whom."""

from collections.abc import Collection, Sequence
from itertools import combinations, product

SEATS = 4
REACH = 4  # how many tables away a swap may take someone from their standing


def arrange(ranked: Sequence[int], met: Collection[frozenset[int]]) -> list[list[int]]:
    """By standing, with spare seats spread evenly. Then people are swapped to avoid repeats."""
    count = -(-len(ranked) // SEATS)
    size, larger = divmod(len(ranked), count)
    people = iter(ranked)
    groups = [[next(people) for _ in range(size + (n < larger))] for n in range(count)]

    def repeats(*tables: list[int]) -> int:
        return sum(frozenset(pair) in met for table in tables for pair in combinations(table, 2))

    def swap_helps(upper: list[int], lower: list[int]) -> bool:
        if before := repeats(upper, lower):
            # Those nearest each other in standing first.
            for a, b in product(reversed(range(len(upper))), range(len(lower))):
                upper[a], lower[b] = lower[b], upper[a]
                if repeats(upper, lower) < before:
                    return True
                upper[a], lower[b] = lower[b], upper[a]
        return False

    pairs = [
        (groups[n], groups[n + gap]) for gap in range(1, REACH + 1) for n in range(count - gap)
    ]
    while sum(swap_helps(*pair) for pair in pairs):
        pass
    return groups
