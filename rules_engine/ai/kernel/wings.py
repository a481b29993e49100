"""A hand as eight wings, two a row: what every policy sees of the cards.

A wing is the empty spots of one side, in the order that they will be filled, each either
the player's own or not. Its number is `kind * PATTERNS + pattern`. In the pattern, bit 0 is the
first spot, a set bit is an own card, and one more set bit marks the end. A pattern has room for
six spots, so the K and a high A count as one until the 8 is down.
"""

from __future__ import annotations

import numpy as np

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.jit import inner
from rules_engine.ai.kernel.machine import Ints
from rules_engine.ai.kernel.rules import ABOVE, SEVEN, SEVENS, SIDE, bit_of, row_of, suit_of

PATTERNS = 128
EMPTY = 1  # the pattern of a finished side
ONE_WAY, MAY_TUNNEL, MAY_LINK, TWO_WAY, BEHIND_SEVEN, BEHIND_OWN_SEVEN, BLOCKED = range(7)
WINGS = 7 * PATTERNS


def _pattern(empty: int, own: int, order: range) -> int:
    spots = [own >> bit & 1 for bit in order if empty >> bit & 1]
    spots[5:] = [max(spots[5:])] if spots[5:] else []
    return sum(bit << n for n, bit in enumerate([*spots, 1]))


# By `empty << 7 | own`.
_UP = np.array([_pattern(n >> 7, n, range(7)) for n in range(1 << 14)], np.uint8)
_DOWN = np.array([_pattern(n >> 7, n, range(6, -1, -1)) for n in range(1 << 14)], np.uint8)


@inner
def find_wings(s: Ints, hand: int, wings: Ints) -> None:
    ends = s[at.ENDS]
    plain = (ends == at.CLOSED) & (s[at.DEAD] == 0) & (s[at.DOWN] & SEVENS == SEVENS)
    for suit in range(4):
        empty, own = row_of(s, ~s[at.DOWN], 13 * suit), row_of(s, hand, 13 * suit)
        low = (empty & SIDE) << 7 | own & SIDE
        high = empty & ABOVE | own >> 7
        down, up = int(_DOWN[low]), int(_UP[high])
        if plain:
            wings[2 * suit], wings[2 * suit + 1] = down, up
            continue
        if empty & SEVEN:
            kind = BEHIND_OWN_SEVEN if own & SEVEN else BEHIND_SEVEN
        elif ends == at.CLOSED:
            kind = ONE_WAY
        elif low and high:
            kind = MAY_TUNNEL if ends == at.TUNNEL else MAY_LINK
        else:
            # The row has wrapped: the finished side's wing runs on into the other side.
            kind = ONE_WAY if ends == at.TUNNEL else TWO_WAY
            if low:
                down, up = EMPTY if ends == at.TUNNEL else down, int(_UP[low])
            else:
                down, up = int(_DOWN[high]), EMPTY if ends == at.TUNNEL else up
        dead = row_of(s, s[at.DEAD], 13 * suit)
        wings[2 * suit] = (BLOCKED if dead & (SIDE | SEVEN) else kind) * PATTERNS + down
        wings[2 * suit + 1] = (BLOCKED if dead & (SEVEN | ABOVE) else kind) * PATTERNS + up


@inner
def wing_of(s: Ints, spot: int) -> int:
    """Which of the eight wings starts at an open spot. A 7 gives the lower of its two."""
    suit = suit_of(spot)
    rank = bit_of(s, spot)
    upward = rank > 6
    if s[at.ENDS] != at.CLOSED and rank != 6:
        empty = row_of(s, ~s[at.DOWN], 13 * suit)
        if upward and not empty & SIDE:
            upward = empty >> rank != 1
        elif not upward and not empty >> 7:
            upward = empty & -empty == 1 << rank
    return 2 * suit + upward


@inner
def first_spot(move: int) -> int:
    return move & at.NONE if move >> 6 == at.NONE else move >> 6
