"""Comparing moves by playing each of them out on the same guessed deals."""

import random

import numpy as np
from numpy.typing import NDArray

from rules_engine.ai.encoding import move_code, move_of
from rules_engine.ai.kernel.linear import NEVER
from rules_engine.ai.kernel.machine import ROOM, FloatArray, IntArray
from rules_engine.ai.kernel.planning import blank_notes, plan_out
from rules_engine.ai.kernel.stepping import list_moves
from rules_engine.ai.model import Model
from rules_engine.ai.retracing import retrace
from rules_engine.ai.sampling import CHAINS, Sampler
from rules_engine.moves import PASS, Move
from rules_engine.view import View

PLAYOUTS = 16_000  # the most that are scored for one decision
REHEARSALS = 2  # rounds that only teach each move its follow-ups
ROUNDS = 16
TRUST = 0.002  # points that a unit of the policy's score is worth beside the playouts
MOST_TRUST = 0.02
DROP_AT = 2.0  # standard errors behind the leader
INDIFFERENCE = 0.004  # points not worth another round


def policy_scores(state: IntArray, style: FloatArray, network: FloatArray) -> dict[Move, float]:
    codes, scores = np.empty(ROOM, np.int64), np.empty(ROOM, np.float32)
    n = list_moves(state, style, network, codes, scores)
    return dict(zip(map(move_of, codes[:n].tolist()), scores[:n].tolist(), strict=True))


def standard_error(by_chain: NDArray[np.float64]) -> float:
    """Worlds of one chain resemble each other, so only whole chains count as samples."""
    return float(by_chain.std(ddof=1) / CHAINS**0.5)


class Search:
    """Rounds of deals, each played out only when asked for."""

    def __init__(self, view: View, model: Model, rng: random.Random, effort: float = 1.0) -> None:
        past = retrace(view)
        self._seat, self._model = view.turn, model
        self._scores = policy_scores(past.states[-1], model.styles[model.own_style], model.network)
        self._sampler = Sampler(view, past, model, rng)
        self._each = max(1, round(PLAYOUTS * effort / (len(self._scores) * ROUNDS * CHAINS)))
        self._worlds: list[IntArray] = []
        self._notes = {move: blank_notes() for move in self._scores}
        self._results: dict[Move, list[NDArray[np.float64]]] = {move: [] for move in self._scores}
        self._fates: dict[Move, list[tuple[int, int]]] = {move: [] for move in self._scores}

    def points(self, move: Move, rounds: int = ROUNDS) -> NDArray[np.float64]:
        """Each chain's mean payoff after `move`, over the first `rounds` rounds."""
        last = REHEARSALS + rounds
        while len(self._worlds) < last:
            self._worlds.append(self._sampler.draw(self._each))
        results, notes = self._results[move], self._notes[move]
        code, model = move_code(move), self._model
        for worlds in self._worlds[len(results) : last]:
            payoffs = np.empty(len(worlds), np.float32)
            fates = plan_out(worlds, code, self._seat, model.styles, model.network, notes, payoffs)
            self._fates[move].append(fates)
            results.append(payoffs.reshape(CHAINS, -1).sum(axis=1, dtype=np.float64))
        total: NDArray[np.float64] = np.sum(results[REHEARSALS:last], axis=0)
        return total / (rounds * self._each)

    def chances(self, move: Move) -> tuple[float, float]:
        """Of winning and of being eliminated, in the playouts behind `points`."""
        self.points(move)
        won, eliminated = np.mean(self._fates[move][REHEARSALS:], axis=0) / (CHAINS * self._each)
        return float(won), float(eliminated)

    def best(self) -> Move:
        """Race the moves, with a head start for those that the policy likes."""
        top = max(self._scores.values())
        handicap = {m: min(TRUST * (top - score), MOST_TRUST) for m, score in self._scores.items()}
        running = [move for move, score in self._scores.items() if score > NEVER] or [PASS]
        for rounds in range(1, ROUNDS + 1):
            if len(running) == 1:
                break
            worth = {move: self.points(move, rounds) - handicap[move] for move in running}
            leader = max(running, key=lambda move: worth[move].sum())
            gaps = {move: worth[leader] - worth[move] for move in running if move != leader}
            running = [leader] + [
                move
                for move, gap in gaps.items()
                if gap.mean() + INDIFFERENCE < DROP_AT * standard_error(gap)
            ]
        return running[0]
