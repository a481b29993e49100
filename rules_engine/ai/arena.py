"""Measuring players. Each deal is played from every seat, which cancels most of its luck."""

from __future__ import annotations

import math
import random
import statistics
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from typing import NamedTuple

from rules_engine.ai import LEVELS, choose_move, warm_up
from rules_engine.game import Game
from rules_engine.moves import Move
from rules_engine.rules import ALL_PRESETS, Rules
from rules_engine.view import View

PLAYERS = (*LEVELS, "linear", "blocker", "network")
RULES = {**ALL_PRESETS, "bridge": Rules(joker="bridge")}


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

    def __str__(self) -> str:
        return f"{self.mean:.3f} ± {self.margin:.3f}"


class Result(NamedTuple):
    games: int
    points: Estimate
    edge: Estimate  # over the mean of all seats, which shared places raise
    seconds_a_choice: float  # of processor time, where the player had more than one legal move


class _Deal(NamedTuple):
    points: float
    edge: float
    choices: int
    seconds: float


@dataclass(frozen=True)
class Pairing:
    player: str
    rivals: str
    rules: str = "standard"
    players: int = 4
    seed: int = 0

    def __str__(self) -> str:
        return f"{self.player} against {self.players - 1} {self.rivals}, {self.rules}"

    def play_deal(self, number: int) -> _Deal:
        if self.player not in ("easy", "normal"):
            warm_up()  # off the clock
        dealer = random.Random(f"{self.seed}/{number}")
        start = Game.deal(RULES[self.rules], self.players, dealer)
        points, table, choices, seconds = 0, 0, 0, 0.0
        for seat in range(self.players):
            # A generator for each seat, so one player's thinking never changes another's luck.
            game, rngs = start, [random.Random(dealer.getrandbits(64)) for _ in start.seats]
            while not game.is_over:
                view, mine = game.view(game.turn), game.turn == seat
                began = time.process_time()
                move = _choose(view, self.player if mine else self.rivals, rngs[game.turn])
                if mine and len(view.legal_moves()) > 1:
                    choices, seconds = choices + 1, seconds + time.process_time() - began
                game = game.play(move)
            points, table = points + game.points[seat], table + sum(game.points)
        edge = points - table / self.players
        return _Deal(points / self.players, edge / self.players, choices, seconds)


def _choose(view: View, player: str, rng: random.Random) -> Move:
    if player in LEVELS:
        return choose_move(view, player, rng)
    from rules_engine.ai import sparring

    return sparring.choose(view, player)


class Arena(ProcessPoolExecutor):
    def __init__(self, jobs: int | None = None) -> None:
        # A forked worker could inherit a lock that another thread holds.
        super().__init__(jobs, get_context("spawn"))

    def play(self, pairing: Pairing, games: int) -> Result:
        from tqdm import tqdm

        count = math.ceil(games / pairing.players)
        played = self.map(pairing.play_deal, range(count))
        deals = list(tqdm(played, str(pairing), count, leave=False, unit="deal", mininterval=1))
        return Result(
            count * pairing.players,
            Estimate.of([deal.points for deal in deals]),
            Estimate.of([deal.edge for deal in deals]),
            sum(deal.seconds for deal in deals) / max(1, sum(deal.choices for deal in deals)),
        )
