"""How a player of a given style moves. A policy reads one hand and the public fields only.

A style is a row of floats: the linear policy's tables, then the fields below.
"""

from __future__ import annotations

import math

from rules_engine.ai.kernel import linear
from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.chance import uniform
from rules_engine.ai.kernel.jit import inner
from rules_engine.ai.kernel.machine import Floats, Ints, floats, ints
from rules_engine.ai.kernel.network import score_network
from rules_engine.ai.kernel.rules import legal_moves
from rules_engine.ai.kernel.wings import find_wings

USES_NETWORK = linear.SIZE
WOBBLE = USES_NETWORK + 1  # the most that chance adds to a score in play
SHARPNESS = WOBBLE + 1  # how firmly a higher score is expected to be chosen
SLIP = SHARPNESS + 1  # the share of moves expected to have no reason
PRIOR = SLIP + 1  # how common the style is taken to be
STYLE_SIZE = PRIOR + 1


@inner
def score_moves(
    s: Ints, hand: int, moves: Ints, n: int, style: Floats, network: Floats, scores: Floats
) -> None:
    wings = ints()
    find_wings(s, hand, wings)
    if style[USES_NETWORK]:
        score_network(s, hand, wings, moves, n, network, scores)
    else:
        linear.score_linear(s, wings, moves, n, style, scores)


@inner
def choose(s: Ints, style: Floats, network: Floats, luck: int) -> int:
    seat = s[at.TURN]
    hand, moves, scores = s[at.HAND + seat], ints(), floats()
    n = legal_moves(s, hand, moves)
    if n == 1:
        return moves[0]
    score_moves(s, hand, moves, n, style, network, scores)
    if style[WOBBLE]:
        # Keyed by the seat's own progress, so playouts that differ by a move stay alike.
        turn = (s[at.CARDS + seat] << 10) + s[at.PASSES_USED + seat] << 3 | seat
        for i in range(n):
            scores[i] += style[WOBBLE] * uniform(luck + (turn << 12 | moves[i]))
    best, top = 0, scores[0]
    for i in range(1, n):
        best += (i - best) * (scores[i] > top)
        top = max(top, scores[i])
    return moves[best]


@inner
def soften(scores: Floats, n: int, sharpness: float) -> None:
    """Turn scores into chances, in place."""
    top, total = scores[0], 0.0
    for i in range(1, n):
        top = max(top, scores[i])
    for i in range(n):
        scores[i] = math.exp(max((scores[i] - top) * sharpness, -30.0))
        total += scores[i]
    for i in range(n):
        scores[i] /= total


@inner
def chance_of(s: Ints, hand: int, move: int, style: Floats, network: Floats) -> float:
    """How likely this style is to make `move` with `hand`. No legal move is ruled out."""
    moves, scores = ints(), floats()
    n = legal_moves(s, hand, moves)
    if n == 1:
        return 1.0
    score_moves(s, hand, moves, n, style, network, scores)
    soften(scores, n, style[SHARPNESS])
    chance = 0.0
    for i in range(n):
        if moves[i] == move:
            chance = scores[i]
    return chance + style[SLIP] * (1 / n - chance)
