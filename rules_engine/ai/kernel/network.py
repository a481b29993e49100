"""The network policy: one hidden layer over one-hot features, so an input is a row to add.

The position's rows are summed once. Each move adds its own rows, and the rectified sum is
multiplied by an output vector that depends on the kind of move and the passes left.
"""

from __future__ import annotations

from itertools import accumulate as running_sums

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.jit import inner
from rules_engine.ai.kernel.linear import NEVER
from rules_engine.ai.kernel.machine import Floats, Ints, ints, lowest
from rules_engine.ai.kernel.rules import SEVENS, next_seat, pass_eliminates
from rules_engine.ai.kernel.vectors import Vector, add, dot, load, where_positive
from rules_engine.ai.kernel.wings import PATTERNS, WINGS, first_spot, wing_of

_CARD, _PASS, _SEVEN, _JOKER, _BRIDGE = range(5)
_PASS_LEVELS = 6  # none to three left, more, and no limit
_MOST_CARDS = 13

# The first row of each group of features.
(
    _WING,
    _HELD_WING,
    _OWN_PASSES,
    _OWN_CARDS,
    _RIVAL,
    _RIVAL_ORDER,
    _PASS_RULES,
    _OTHER_RULES,
    _MOVE_WING,
    _MOVE_OTHER_WING,
    _MOVE_KIND,
    OUTPUT,
    _OUTPUT_PASSES,
    _OUTPUT_TABLE,
    ROWS,
) = running_sums(
    (
        WINGS,
        PATTERNS,
        _PASS_LEVELS * 3,
        (_MOST_CARDS + 1) * 3,
        _PASS_LEVELS * 2 * 7,
        3 * _PASS_LEVELS * 3,
        5 * 8,
        3 * 8,
        WINGS,
        WINGS,
        5,
        5,
        2 * _PASS_LEVELS,
        5 * 3 * 2,
    ),
    initial=0,
)


@inner
def _pass_level(s: Ints, seat: int) -> int:
    left = s[at.PASSES_LEFT + seat]
    if pass_eliminates(s, seat):
        return 0
    return min(left, 4) + (left == at.UNLIMITED)


@inner
def position_rows(s: Ints, hand: int, wings: Ints, rows: Ints) -> int:
    """List the features that all moves share."""
    me, playing = s[at.TURN], s[at.PLAYING]
    cards = s[at.CARDS + me]
    for wing in range(8):
        rows[wing] = _WING + wings[wing]
    joker = 1 + s[at.JOKER_LAST] if hand & at.JOKER else 0
    rows[8] = _OWN_PASSES + _pass_level(s, me) * 3 + min(s[at.IN_A_ROW + me], 2)
    rows[9] = _OWN_CARDS + min(cards, _MOST_CARDS) * 3 + joker
    passing = s[at.HOLD_BACK] * 4 + s[at.LAST_PASS_BY_CHOICE] * 2 + (s[at.ROW_LIMIT] > 0)
    rows[10] = _PASS_RULES + (playing - 2) * 8 + passing
    other = s[at.FIRST_OUT] * 4 + s[at.FACE_DOWN] * 2 + s[at.JOKER_LAST]
    rows[11] = _OTHER_RULES + s[at.JOKER_RULE] * 8 + other

    n, seat = 12, me
    for rival in range(1, playing):
        seat = next_seat(s, seat)
        level, in_a_row = _pass_level(s, seat), min(s[at.IN_A_ROW + seat], 2)
        lead = max(-3, min(s[at.CARDS + seat] - cards, 3)) + 3
        order = 0 if rival == 1 else 1 + (rival == playing - 1)
        rows[n] = _RIVAL + (level * 2 + (in_a_row > 0)) * 7 + lead
        rows[n + 1] = _RIVAL_ORDER + (order * _PASS_LEVELS + level) * 3 + in_a_row
        n += 2

    # Every rival has had a turn to play these, so their holder may be blocking.
    held = s[at.OPEN] & s[at.WAS_OPEN + me] & ~hand
    while held:
        rows[n] = _HELD_WING + (wings[wing_of(s, lowest(held))] & PATTERNS - 1)
        held &= held - 1
        n += 1
    return n


@inner
def move_rows(s: Ints, wings: Ints, move: int) -> tuple[int, int, int, int, int, int]:
    """A move's three input rows, then its three output rows."""
    if move == at.PASS:
        # No wing has pattern 0, so those rows are free to stand for "none".
        kind, own, other = _PASS, _MOVE_WING, _MOVE_OTHER_WING
    else:
        spot = first_spot(move)
        wing = wing_of(s, spot)
        kind, own, other = _CARD, _MOVE_WING + wings[wing], _MOVE_OTHER_WING + wings[wing ^ 1]
        if SEVENS >> spot & 1:
            kind, other = _SEVEN, _MOVE_WING + wings[wing ^ 1]
        elif wings[wing] < PATTERNS:
            other = _MOVE_OTHER_WING  # a one-way wing is no more tied to its row than to others
        if move >> 6 != at.NONE:
            kind = _JOKER if move & at.NONE == at.NONE else _BRIDGE
    passes = _OUTPUT_PASSES + _pass_level(s, s[at.TURN]) * 2 + (kind == _PASS)
    table = _OUTPUT_TABLE + ((s[at.PLAYING] - 2) * 3 + s[at.JOKER_RULE]) * 2 + s[at.FIRST_OUT]
    return own, other, _MOVE_KIND + kind, OUTPUT + kind, passes, table


@inner
def sum_rows(network: Floats, rows: Ints, n: int) -> Vector:
    total = load(network, rows[0])
    for i in range(1, n):
        total = add(total, load(network, rows[i]))
    return total


@inner
def sum_three(network: Floats, a: int, b: int, c: int) -> Vector:
    return add(add(load(network, a), load(network, b)), load(network, c))


@inner
def score_network(
    s: Ints, hand: int, wings: Ints, moves: Ints, n: int, network: Floats, scores: Floats
) -> None:
    rows = ints()
    position = sum_rows(network, rows, position_rows(s, hand, wings, rows))
    for i in range(n):
        a, b, c, x, y, z = move_rows(s, wings, moves[i])
        hidden = add(position, sum_three(network, a, b, c))
        scores[i] = dot(where_positive(hidden, hidden), sum_three(network, x, y, z))
    if moves[n - 1] == at.PASS and pass_eliminates(s, s[at.TURN]):
        scores[n - 1] = NEVER
