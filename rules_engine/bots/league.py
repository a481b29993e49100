"""A league. Each round is one deal, which every entrant plays once from every seat."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules_engine.ai.arena import Arena, Estimate, deal
from rules_engine.bots import referee
from rules_engine.bots.referee import Conduct, Played, Player

TRIES = 200  # seatings that are compared for each round


class Fixture(NamedTuple):
    deal: int
    table: int
    entrants: tuple[int, ...]  # by seat


class Standing(NamedTuple):
    rank: int
    player: Player
    deals: int
    games: int
    points: Estimate
    over_normal: Estimate  # on the same deals
    firsts: int
    conduct: Conduct

    @property
    def against_normal(self) -> str:
        if self.player == "normal":
            return ""
        return {1: "ahead", 0: "too close", -1: "behind"}[self.over_normal.sign(self.deals)]


@dataclass(frozen=True)
class League:
    entrants: tuple[Player, ...]
    rules: str = "standard"
    players: int = 4
    seed: int = 0
    keep: bool = False  # the games' records

    def fixtures(self, games: int) -> list[Fixture]:
        """Entrants stand in a ring. A round's tables are one seating, turned a step at a time."""
        count = len(self.entrants)
        ring = random.Random(f"{self.seed}/ring").sample(range(count), count)
        rounds = zip(range(math.ceil(games / self.players)), self._seatings(), strict=False)
        return [
            Fixture(number, table, tuple(ring[(table + step) % count] for step in seating))
            for number, seating in rounds
            for table in range(count)
        ]

    def _seatings(self) -> Iterator[list[int]]:
        """Each evens out how often any two have met, and then who has sat before whom."""
        count, rng = len(self.entrants), random.Random(f"{self.seed}/seatings")
        met: Counter[int] = Counter()  # by distance round the ring
        followed: Counter[int] = Counter()

        def after(seating: list[int]) -> tuple[Counter[int], Counter[int]]:
            pairs = ((a - b) % count for a in seating for b in seating if a != b)
            next_to = ((a - seating[seat - 1]) % count for seat, a in enumerate(seating))
            return met + Counter(pairs), followed + Counter(next_to)

        def draw() -> list[int]:
            # With fewer entrants than seats, some sit twice.
            return (rng.sample(range(count), count) * self.players)[: self.players]

        while True:
            seating = min(
                (draw() for _ in range(TRIES)),
                key=lambda tried: [sum(n * n for n in each.values()) for each in after(tried)],
            )
            met, followed = after(seating)
            yield seating

    def play_game(self, fixture: Fixture) -> Played:
        start, _ = deal(self.rules, self.players, self.seed, fixture.deal)
        luck = random.Random(f"{self.seed}/{fixture.deal}/{fixture.table}")
        seeds = [luck.getrandbits(64) for _ in fixture.entrants]
        return referee.play(start, [self.entrants[n] for n in fixture.entrants], seeds, self.keep)

    def play(self, arena: Arena, games: int) -> dict[Fixture, Played]:
        fixtures = self.fixtures(games)
        played = arena.each(self.play_game, fixtures, "league", "game")
        return dict(zip(fixtures, played, strict=True))

    def standings(self, results: dict[Fixture, Played]) -> list[Standing]:
        """Margins are taken over deals, since the games of one deal resemble each other."""
        deals = 1 + max(fixture.deal for fixture in results)
        points = [[0] * deals for _ in self.entrants]
        conduct, firsts = [Conduct() for _ in self.entrants], Counter[int]()
        for fixture, played in results.items():
            for seat, n in enumerate(fixture.entrants):
                points[n][fixture.deal] += played.points[seat]
                firsts[n] += played.places[seat] == 1
                conduct[n].add(played.conduct[seat])
        normal, totals = points[self.entrants.index("normal")], list(map(sum, points))

        def a_game(by_deal: Sequence[int]) -> Estimate:
            return Estimate.of([total / self.players for total in by_deal])

        table = [
            Standing(
                rank=1 + sum(total > totals[n] for total in totals),
                player=player,
                deals=deals,
                games=deals * self.players,
                points=a_game(points[n]),
                over_normal=a_game([a - b for a, b in zip(points[n], normal, strict=True)]),
                firsts=firsts[n],
                conduct=conduct[n],
            )
            for n, player in enumerate(self.entrants)
        ]
        return sorted(table, key=lambda standing: standing.rank)
