"""Whole games from a fresh deal, for training."""

from __future__ import annotations

import math

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.chance import below, uniform
from rules_engine.ai.kernel.jit import entry, inner
from rules_engine.ai.kernel.machine import FloatArray, Floats, IntArray, Ints, floats, ints, pointer
from rules_engine.ai.kernel.network import (
    move_rows,
    position_rows,
    score_network,
    sum_rows,
    sum_three,
)
from rules_engine.ai.kernel.payoff import is_settled, payoff
from rules_engine.ai.kernel.playout import LUCK, next_move
from rules_engine.ai.kernel.policy import soften
from rules_engine.ai.kernel.rules import SEVEN, SEVENS, copy, legal_moves, open_spots, play
from rules_engine.ai.kernel.vectors import accumulate, add, load, scale, where_positive
from rules_engine.ai.kernel.wings import find_wings

TRIES = 6  # plays of one deal, each judged against the others
MOST_CHOICES = 64  # remembered from one try
# A remembered choice is its state, then these.
_CHOSEN = at.SIZE
MEMORY_SIZE = _CHOSEN + 1


@entry
def deal(worlds: IntArray) -> None:
    """Deal at empty tables, each by its luck. Any seat may start, and no bonus is given."""
    cards = ints()
    for n in range(len(worlds)):
        s = pointer(worlds, n)
        key, players = s[LUCK] - 100, s[at.PLAYERS]
        size, first = 52 + (s[at.JOKER_RULE] != at.NO_JOKER), below(key - 1, players)
        for card in range(size):
            other = below(key + card, card + 1)
            cards[card] = cards[other]
            cards[other] = 1 << card
        s[at.DOWN] = 0 if s[at.MUST_OPEN] else SEVENS
        s[at.OPEN] = open_spots(s, s[at.DOWN])
        for i in range(size):
            seat = (first + i) % players
            if cards[i] == (s[at.MUST_OPEN] or SEVEN):
                s[at.TURN] = seat
            if not cards[i] & s[at.DOWN]:
                s[at.HAND + seat] |= cards[i]
                s[at.CARDS + seat] += 1


@entry
def practise(
    worlds: IntArray,
    styles: FloatArray,
    network: FloatArray,
    curiosity: float,
    memory: IntArray,
    gradient: FloatArray,
) -> float:
    """Add seat 0's policy gradient on each deal to `gradient`, and give its mean payoff.

    `curiosity` is the weight of the policy's entropy.
    """
    net, slope, s = pointer(network, 0), pointer(gradient, 0), ints()
    payoffs, choices, moves, chances = floats(), ints(), ints(), floats()
    overall = 0.0
    for n in range(len(worlds)):
        world, total = pointer(worlds, n), 0.0
        for attempt in range(TRIES):
            copy(world, s)
            made = 0
            while not is_settled(s, 0):
                if s[at.TURN]:
                    play(s, next_move(s, world, styles, network))
                    continue
                count, pick = legal_moves(s, s[at.HAND], moves), 0
                if count > 1:
                    _find_chances(s, moves, count, net, chances)
                    left = uniform(world[LUCK] - 200 - attempt * MOST_CHOICES - made)
                    while pick < count - 1 and left > chances[pick]:
                        left -= chances[pick]
                        pick += 1
                    remembered = pointer(memory, attempt * MOST_CHOICES + made)
                    copy(s, remembered)
                    remembered[_CHOSEN] = pick
                    made = min(made + 1, MOST_CHOICES - 1)
                play(s, moves[pick])
            payoffs[attempt], choices[attempt] = payoff(s, 0), made
            total += payoffs[attempt]
        overall += total / TRIES

        for attempt in range(TRIES):
            advantage = (payoffs[attempt] - total / TRIES) / math.sqrt(s[at.PLAYERS] - 1)
            for made in range(choices[attempt] if advantage else 0):
                remembered = pointer(memory, attempt * MOST_CHOICES + made)
                _reinforce(remembered, advantage, curiosity, net, slope)
    return overall / len(worlds)


@inner
def _find_chances(s: Ints, moves: Ints, n: int, network: Floats, chances: Floats) -> None:
    wings = ints()
    find_wings(s, s[at.HAND], wings)
    score_network(s, s[at.HAND], wings, moves, n, network, chances)
    soften(chances, n, 1.0)


@inner
def _reinforce(s: Ints, advantage: float, curiosity: float, net: Floats, slope: Floats) -> None:
    """Backpropagate one remembered choice."""
    moves, chances, wings, rows = ints(), floats(), ints(), ints()
    n = legal_moves(s, s[at.HAND], moves)
    _find_chances(s, moves, n, net, chances)
    entropy = 0.0
    for i in range(n):
        entropy -= chances[i] * math.log(chances[i])
    find_wings(s, s[at.HAND], wings)
    shared = position_rows(s, s[at.HAND], wings, rows)
    position, all_moves = sum_rows(net, rows, shared), scale(load(net, 0), 0.0)
    for i in range(n):
        push = advantage * ((i == s[_CHOSEN]) - chances[i])
        push -= curiosity * chances[i] * (math.log(chances[i]) + entropy)
        a, b, c, x, y, z = move_rows(s, wings, moves[i])
        hidden = add(position, sum_three(net, a, b, c))
        inward = scale(where_positive(hidden, sum_three(net, x, y, z)), push)
        outward = scale(where_positive(hidden, hidden), push)
        for row in (a, b, c):
            accumulate(slope, row, inward)
        for row in (x, y, z):
            accumulate(slope, row, outward)
        all_moves = add(all_moves, inward)
    for i in range(shared):
        accumulate(slope, rows[i], all_moves)
