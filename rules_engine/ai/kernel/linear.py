"""The linear policy: a move's score is a weighted sum of its features.

The features of a lane are summed ahead of time, so a style is a row of floats laid out as below.
"""

from __future__ import annotations

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.jit import inner
from rules_engine.ai.kernel.lanes import LANES, first_spot, lane_of
from rules_engine.ai.kernel.machine import Floats, Ints
from rules_engine.ai.kernel.rules import pass_eliminates

# By lane.
PLAY = 0  # playing its first spot
PRESSED = LANES  # added when a rival has no pass left
HOLD = 2 * LANES  # passing, summed over the eight lanes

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
TERM = 3 * LANES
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
_LATE = 6  # cards in hand from which a joker that cannot be last is a burden


@inner
def score_linear(s: Ints, lanes: Ints, moves: Ints, n: int, style: Floats, scores: Floats) -> None:
    me = s[at.TURN]
    fewest_cards, fewest_passes, stuck, doomed = 53, 4, 0, 0
    for seat in range(s[at.PLAYERS]):
        if seat != me and s[at.CARDS + seat]:
            passed, left = s[at.IN_A_ROW + seat] > 0, s[at.PASSES_LEFT + seat]
            fewest_cards = min(fewest_cards, s[at.CARDS + seat])
            fewest_passes = min(fewest_passes, left)
            stuck += passed
            doomed += passed & (left == 0)
    pressed = fewest_passes == 0

    for i in range(n):
        if moves[i] == at.PASS:
            left = s[at.PASSES_LEFT + me]
            score = (
                style[_PASS]
                + style[_LAST_FREE] * (left == 1)
                + style[_SECOND_LAST] * (left == 2)
                + style[_UNLIMITED] * (left == at.UNLIMITED)
                + style[_OWN_CARDS] * min(s[at.CARDS + me], 13) * 0.25
                + style[_LEAD] * max(-4, min(fewest_cards - s[at.CARDS + me], 4)) * 0.5
                + style[_RIVAL_PASSES] * fewest_passes * 0.5
                + style[_RIVAL_PRESSED] * pressed
                + style[_RIVAL_STUCK] * stuck
                + style[_RIVAL_DOOMED] * doomed
                + style[_DUEL] * (s[at.PLAYING] == 2)
                + style[_RACE] * s[at.FIRST_OUT]
            )
            for lane in range(8):
                score += style[HOLD + lanes[lane]]
            scores[i] = 2 * NEVER if pass_eliminates(s, me) else score
            continue
        spot = first_spot(moves[i])
        lane = lane_of(s, spot)
        score = style[PLAY + lanes[lane]] + style[PRESSED + lanes[lane]] * pressed
        if spot % 13 == 6:
            score += style[_SEVEN] + style[PLAY + lanes[lane + 1]]
        if moves[i] >> 6 != at.NONE:
            late = s[at.CARDS + me] <= _LATE and not s[at.JOKER_LAST]
            score += style[_BRIDGE if s[at.JOKER_RULE] == at.BRIDGE else _JOKER]
            score += style[_JOKER_LATE] * late
        scores[i] = score
