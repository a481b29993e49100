"""How well a hand and a style explain a seat's moves so far.

`policy.chance_of` says this of one turn. Linear scores are sums over suits, so for a linear style
each suit's part of every turn is worked out once for each holding, and kept in a memo. Judging a
whole hand then takes a few sums and products a turn.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.jit import inner
from rules_engine.ai.kernel.linear import HOLD, score_linear
from rules_engine.ai.kernel.machine import FloatArray, Floats, IntArray, floats, ints, pointer
from rules_engine.ai.kernel.policy import SHARPNESS, SLIP, USES_NETWORK, chance_of
from rules_engine.ai.kernel.rules import legal_moves, may_hold_back, suit_of
from rules_engine.ai.kernel.wings import find_wings, first_spot

_SLOTS = 1024  # for each suit, so that a hand's four parts never push each other out
# A suit's part of a turn: the weight of all its plays, of the move made, its factor in the
# weight of a pass, and how many plays it has.
_PLAYS, _MADE, _PASS, _COUNT, _PART = range(5)
_MOST_EXPONENT = 680.0  # so that no weight is infinite or subnormal; a pass's has four factors


class Evidence(NamedTuple):
    states: IntArray
    moves: IntArray
    turns: IntArray  # by seat: how many turns there are to explain, then their numbers
    styles: FloatArray
    network: FloatArray
    memo: NDArray[np.float64]
    memo_keys: IntArray


def gather(
    states: IntArray, moves: IntArray, seats: list[int], styles: FloatArray, network: FloatArray
) -> Evidence:
    """The evidence about these seats."""
    mover = np.where(states[:-1, at.MUST_OPEN], -1, states[:-1, at.TURN])
    found = {seat: np.flatnonzero(mover == seat) for seat in seats}
    most = max(map(len, found.values()), default=0)
    turns = np.zeros((states[0, at.PLAYERS], 1 + most), np.int64)
    for seat, numbers in found.items():
        turns[seat, : 1 + len(numbers)] = [len(numbers), *numbers]
    memo = np.empty((4 * _SLOTS, _PART * max(most, 1)))
    return Evidence(states, moves, turns, styles, network, memo, np.full(len(memo), -1, np.int64))


@inner
def chance_of_moves(evidence: Evidence, seat: int, hidden: int, style: int) -> float:
    """`hidden` is the part of the hand that the states do not hold. No legal move is ruled out."""
    if pointer(evidence.styles, style)[USES_NETWORK]:
        chance = turn_by_turn(evidence, seat, hidden, style)
    else:
        chance = suit_by_suit(evidence, seat, hidden, style)
    return max(chance, 1e-100)


@inner
def turn_by_turn(evidence: Evidence, seat: int, hidden: int, style_number: int) -> float:
    turns, style = pointer(evidence.turns, seat), pointer(evidence.styles, style_number)
    chance, network = 1.0, pointer(evidence.network, 0)
    for n in range(turns[0]):
        s, move = pointer(evidence.states, turns[1 + n]), evidence.moves[turns[1 + n]]
        chance *= chance_of(s, s[at.HAND + seat] | hidden, move, style, network)
    return chance


@inner
def suit_by_suit(evidence: Evidence, seat: int, hidden: int, style: int) -> float:
    slots = ints()
    for suit in range(4):
        key = (((hidden >> 13 * suit & 0x1FFF) << 1 | hidden >> 52) << 3 | seat) << 9 | style
        slot = slots[suit] = suit * _SLOTS + (key * 0x9E3779B1 >> 22 & _SLOTS - 1)
        if evidence.memo_keys[slot] != key:
            evidence.memo_keys[slot] = key
            _work_out(evidence, seat, hidden, style, suit, pointer(evidence.memo, slot))
    a, b = pointer(evidence.memo, slots[0]), pointer(evidence.memo, slots[1])
    c, d = pointer(evidence.memo, slots[2]), pointer(evidence.memo, slots[3])
    turns, slip = pointer(evidence.turns, seat), pointer(evidence.styles, style)[SLIP]
    chance = 1.0
    for n in range(turns[0]):
        i = n * _PART
        plays = a[i + _PLAYS] + b[i + _PLAYS] + c[i + _PLAYS] + d[i + _PLAYS]
        made = a[i + _MADE] + b[i + _MADE] + c[i + _MADE] + d[i + _MADE]
        passing = a[i + _PASS] * b[i + _PASS] * c[i + _PASS] * d[i + _PASS]
        count = a[i + _COUNT] + b[i + _COUNT] + c[i + _COUNT] + d[i + _COUNT]
        made = made if made else passing
        chosen = (1 - slip) * made / (plays + passing) + slip / count
        chance *= chosen if plays else 1.0
    return chance


@inner
def _work_out(
    evidence: Evidence, seat: int, hidden: int, style_number: int, suit: int, parts: Floats
) -> None:
    turns, style = pointer(evidence.turns, seat), pointer(evidence.styles, style_number)
    moves, wings, scores = ints(), ints(), floats()
    for n in range(turns[0]):
        s = pointer(evidence.states, turns[1 + n])
        hand = (s[at.HAND + seat] | hidden) & (0x1FFF << 13 * suit | at.JOKER)
        legal = legal_moves(s, hand, moves)
        find_wings(s, hand, wings)
        score_linear(s, wings, moves, legal, style, scores)
        plays = made = passing = count = 0.0
        for i in range(legal):
            if moves[i] != at.PASS and suit_of(first_spot(moves[i])) == suit:
                weight = _weight(scores[i], style, _MOST_EXPONENT)
                plays += weight
                made += weight * (moves[i] == evidence.moves[turns[1 + n]])
                count += 1
        if may_hold_back(s):
            # What the score of a pass owes to no wing is shared equally by the suits.
            shared = scores[legal - 1]
            for wing in range(8):
                shared -= style[HOLD + wings[wing]]
            own = style[HOLD + wings[2 * suit]] + style[HOLD + wings[2 * suit + 1]]
            passing = _weight(own + shared / 4, style, _MOST_EXPONENT / 4)
            count += 1 / 4
        i = n * _PART
        parts[i + _PLAYS], parts[i + _MADE] = plays, made
        parts[i + _PASS], parts[i + _COUNT] = passing, count


@inner
def _weight(score: float, style: Floats, most: float) -> float:
    return math.exp(max(-most, min(score * style[SHARPNESS], most)))
