"""The linear policy: a move's score is a weighted sum of its features.

The features of a wing are summed ahead of time, so a style is a row of floats laid out as below.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.jit import inner
from rules_engine.ai.kernel.machine import Floats, Ints
from rules_engine.ai.kernel.rules import SEVENS, pass_eliminates
from rules_engine.ai.kernel.wings import WINGS, first_spot, wing_of

# By wing.
PLAY = 0  # playing its first spot
PRESSED = WINGS  # added when a rival has no pass left
HOLD = 2 * WINGS  # passing, summed over the eight wings

TERMS = (
    "pass",
    "pass_last_free",
    "pass_second_last",
    "pass_unlimited",
    "pass_own_cards",
    "pass_lead",
    "pass_rival_passes",
    "pass_rival_pressed",
    "pass_rival_stuck",
    "pass_rival_doomed",
    "pass_duel",
    "pass_race",
    "seven",
    "joker",
    "joker_late",
    "bridge",
)
TERM = 3 * WINGS
(
    _PASS,
    _LAST_FREE,
    _SECOND_LAST,
    _UNLIMITED,
    _OWN_CARDS,
    _LEAD,
    _RIVAL_PASSES,
    _RIVAL_PRESSED,
    _RIVAL_STUCK,
    _RIVAL_DOOMED,
    _DUEL,
    _RACE,
    _SEVEN,
    _JOKER,
    _JOKER_LATE,
    _BRIDGE,
) = range(TERM, TERM + len(TERMS))
SIZE = TERM + len(TERMS)

NEVER = -1000.0
_real: Any = np.float32  # keeps the sums in single precision
_LATE = 6  # cards in hand from which a joker that cannot be last is a burden


@inner
def score_linear(s: Ints, wings: Ints, moves: Ints, n: int, style: Floats, scores: Floats) -> None:
    me = s[at.TURN]
    fewest_cards, fewest_passes, stuck, doomed = 53, 4, 0, 0
    for seat in range(6):
        # Arithmetic, not branches: the processor cannot predict who is a rival.
        rival = (seat != me) & (s[at.CARDS + seat] > 0)
        passed, left = rival & (s[at.IN_A_ROW + seat] > 0), s[at.PASSES_LEFT + seat]
        fewest_cards = min(fewest_cards, s[at.CARDS + seat] + 99 * (1 - rival))
        fewest_passes = min(fewest_passes, left + 99 * (1 - rival))
        stuck += passed
        doomed += passed & (left == 0)
    pressed = _real(fewest_passes == 0)

    may_pass = moves[n - 1] == at.PASS
    for i in range(n - may_pass):
        spot = first_spot(moves[i])
        wing = wing_of(s, spot)
        score = style[PLAY + wings[wing]] + style[PRESSED + wings[wing]] * pressed
        if SEVENS >> spot & 1:
            score += style[_SEVEN] + style[PLAY + wings[wing + 1]]
        if moves[i] >> 6 != at.NONE:
            score += style[_BRIDGE if s[at.JOKER_RULE] == at.BRIDGE else _JOKER]
            if s[at.CARDS + me] <= _LATE and not s[at.JOKER_LAST]:
                score += style[_JOKER_LATE]
        scores[i] = score
    if not may_pass:
        return

    left, cards = s[at.PASSES_LEFT + me], s[at.CARDS + me]
    own = (
        style[_LAST_FREE] * _real(left == 1)
        + style[_SECOND_LAST] * _real(left == 2)
        + style[_UNLIMITED] * _real(left == at.UNLIMITED)
        + style[_OWN_CARDS] * _real(min(cards, 13) / 4)
    )
    rivals = (
        style[_RIVAL_PASSES] * _real(fewest_passes / 2)
        + style[_RIVAL_PRESSED] * pressed
        + style[_RIVAL_STUCK] * _real(stuck)
        + style[_RIVAL_DOOMED] * _real(doomed)
    )
    table = (
        style[_LEAD] * _real(max(-4, min(fewest_cards - cards, 4)) / 2)
        + style[_DUEL] * _real(s[at.PLAYING] == 2)
        + style[_RACE] * _real(s[at.FIRST_OUT])
    )
    held = style[_PASS]
    for wing in range(8):
        held += style[HOLD + wings[wing]]
    scores[n - 1] = 2 * NEVER if pass_eliminates(s, me) else own + rivals + table + held
