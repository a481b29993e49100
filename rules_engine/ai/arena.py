"""Measuring players. Each deal is played from every seat, which cancels most of its luck."""

from __future__ import annotations

import math
import os
import random
import signal
import statistics
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing import get_context
from typing import Any, NamedTuple, TypeVar

from rules_engine import record
from rules_engine.ai import LEVELS
from rules_engine.bots import referee
from rules_engine.bots.process import end_all
from rules_engine.bots.referee import Conduct, Played, Player
from rules_engine.game import Game
from rules_engine.rules import ALL_PRESETS, Rules

PLAYERS = (*LEVELS, "linear", "blocker", "network")
RULES = {**ALL_PRESETS, "bridge": Rules(joker="bridge")}
FEWEST_DEALS = 10  # for a verdict; fewer may all agree by chance

T = TypeVar("T")
R = TypeVar("R")


class Estimate(NamedTuple):
    mean: float
    margin: float  # half of the 95% interval

    @staticmethod
    def of(samples: Sequence[float]) -> Estimate:
        n = len(samples)
        if n < 4:
            return Estimate(statistics.fmean(samples), math.inf)
        student = 1.96 + 2.4 / (n - 2)  # within 1% of Student's t from four samples up
        return Estimate(statistics.fmean(samples), student * statistics.stdev(samples) / n**0.5)

    def sign(self, samples: int) -> int:
        """1 if it is clearly above zero, -1 if clearly below, and otherwise 0."""
        if samples < FEWEST_DEALS:
            return 0
        return (self.mean > self.margin) - (self.mean < -self.margin)

    def __str__(self) -> str:
        return f"{self.mean:.3f} ± {self.margin:.3f}"


class Result(NamedTuple):
    games: int
    points: Estimate
    edge: Estimate  # over the mean of all seats, which shared places raise
    conduct: Conduct
    rivals_conduct: Conduct
    played: list[Played]  # by deal, and then by the player's seat

    @property
    def seconds_a_choice(self) -> float:
        return self.conduct.seconds / max(1, self.conduct.choices - self.conduct.faults)


class _Deal(NamedTuple):
    points: float
    edge: float
    played: list[Played]


@cache
def rules_named(text: str) -> Rules:
    """A name, changes to Standard, or both: `joker`, `passes=5`, `western,ace=high`."""
    name, *changes = text.split(",")
    if "=" in name:
        name, changes = "standard", [name, *changes]
    if name not in RULES:
        raise ValueError(f"no rules {name!r}: choose from {', '.join(RULES)}")
    options = {key.strip(): value for key, _, value in (c.partition("=") for c in changes)}
    return record.read_rules(RULES[name].as_dict() | options)


def deal(rules: str, players: int, seed: int, number: int) -> tuple[Game, random.Random]:
    dealer = random.Random(f"{seed}/{number}")
    return Game.deal(rules_named(rules), players, dealer), dealer


@dataclass(frozen=True)
class Pairing:
    player: Player
    rivals: Player
    rules: str = "standard"
    players: int = 4
    seed: int = 0
    keep: bool = False  # the games' records

    def __str__(self) -> str:
        return f"{self.player} against {self.players - 1} {self.rivals}, {self.rules}"

    def play_game(self, index: int) -> Played:
        number, seat = divmod(index, self.players)
        start, dealer = deal(self.rules, self.players, self.seed, number)
        seeds = [dealer.getrandbits(64) for _ in range((seat + 1) * self.players)]
        lineup = [self.player if n == seat else self.rivals for n in range(self.players)]
        return referee.play(start, lineup, seeds[-self.players :], self.keep)

    def play_deal(self, number: int) -> _Deal:
        played = [self.play_game(number * self.players + seat) for seat in range(self.players)]
        points = sum(game.points[seat] for seat, game in enumerate(played))
        edge = points - sum(sum(game.points) for game in played) / self.players
        return _Deal(points / self.players, edge / self.players, played)


class Arena(ProcessPoolExecutor):
    def __init__(self, jobs: int | None = None) -> None:
        # A forked worker could inherit a lock that another thread holds.
        context = get_context("spawn")
        lifeline, self._lifeline = context.Pipe(duplex=False)
        super().__init__(jobs, context, _begin_work, (lifeline,))

    def __exit__(self, kind: type[BaseException] | None, *details: Any) -> None:
        if kind is None:
            self.shutdown()
        self._lifeline.close()
        self.shutdown()

    def each(self, work: Callable[[T], R], tasks: Sequence[T], title: str, unit: str) -> list[R]:
        """In order, with a progress bar."""
        from tqdm import tqdm

        futures = [self.submit(work, task) for task in tasks]
        with tqdm(futures, title, leave=False, unit=unit, mininterval=1) as progress:
            return [future.result() for future in progress]

    def play(self, pairing: Pairing, games: int) -> Result:
        count = math.ceil(games / pairing.players)
        deals = self.each(pairing.play_deal, range(count), str(pairing), "deal")
        played = [game for each in deals for game in each.played]
        own, rivals = Conduct(), Conduct()
        for index, game in enumerate(played):
            for seat, conduct in enumerate(game.conduct):
                (own if seat == index % pairing.players else rivals).add(conduct)
        points, edge = Estimate.of([d.points for d in deals]), Estimate.of([d.edge for d in deals])
        return Result(len(played), points, edge, own, rivals, played)


def _begin_work(lifeline: Any) -> None:
    """A worker and its bots end as soon as the arena lets go of the pipe, or is killed."""

    def end_with_the_arena() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        end_all()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_arena, daemon=True).start()
